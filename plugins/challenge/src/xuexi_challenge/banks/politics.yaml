# Written by a language model. The levels are model-labelled.
version: 1
subject: politics
title:
  en: Politics
  zh: 政治
icon: §
questions:
  - id: separation-of-powers
    level: 0.05
    en:
      ask: One body makes the laws, another carries them out, and a third judges disputes. What is
        this chiefly meant to prevent?
      right: The abuse of concentrated power
      wrong:
        - Disagreement among senior officials
        - Slow and costly lawmaking
        - Frequent changes of government
      why: Divided powers can check one another. The price is often more disagreement and less speed.
    zh:
      ask: 立法、行政、司法分属不同机关，这种安排主要是为了防止什么？
      right: 权力集中而被滥用
      wrong:
        - 官员之间出现分歧
        - 立法缓慢且成本高
        - 政府更替过于频繁
      why: 权力分立才能相互制约，代价往往是分歧更多、速度更慢。

  - id: rule-of-law
    level: 0.1
    en:
      ask: Which case best shows the rule of law?
      right: A court strikes down a minister's unlawful order
      wrong:
        - A popular leader is excused from a lawful fine
        - An unpublished rule is used to punish a shopkeeper
        - A new law punishes what was legal last year
      why: Under the rule of law, public rules that are known in advance bind the government too.
    zh:
      ask: 下列哪种情形最能体现法治？
      right: 法院撤销部长的违法命令
      wrong:
        - 深得民心的官员被免除了罚款
        - 依据未公开的规定处罚店主
        - 用新法惩罚去年合法的行为
      why: 法治要求规则公开、事先可知，并且同样约束政府。

  - id: opportunity-cost
    level: 0.2
    en:
      ask: A town can use its one empty plot for a school, a park or a market. It builds the school;
        the park was its second choice. What is the opportunity cost?
      right: The benefit of the park
      wrong:
        - The benefit of the market
        - The benefits of both park and market
        - The benefit of the school
      why: Opportunity cost is the best alternative given up, not the sum of all of them.
    zh:
      ask: 小镇唯一的空地可建学校、公园或市场。最终建了学校，次优选择是公园。机会成本是什么？
      right: 公园的收益
      wrong:
        - 市场的收益
        - 公园与市场的收益之和
        - 学校的收益
      why: 机会成本是被放弃的最佳选项，而不是所有选项之和。

  - id: public-good
    level: 0.25
    en:
      ask: Which of these is closest to a pure public good?
      right: A dike that protects a whole town
      wrong:
        - A seat in a crowded public library
        - Fish in the open ocean
        - A subscription TV channel
      why: No resident can be left out of its protection, and protecting one takes nothing from another.
        Seats and fish are rival; a channel can exclude.
    zh:
      ask: 下列哪一项最接近纯公共物品？
      right: 保护全城的防洪堤
      wrong:
        - 公共图书馆的座位
        - 公海里的鱼
        - 付费电视频道
      why: 防洪堤既不排他，也无竞争性。座位和鱼有竞争性，付费频道可以排他。

  - id: federalism
    level: 0.35
    en:
      ask: What marks a federal state off from a unitary one?
      right: Its regions hold powers that the centre cannot revoke alone
      wrong:
        - Its head of state is chosen directly by all of the voters
        - Its territory is divided into provinces for easier administration
        - Its legislature is made up of several competing parties
      why: In a federation the constitution divides the powers. A unitary state may delegate them,
        but can take them back.
    zh:
      ask: 联邦制区别于单一制的关键是什么？
      right: 成员单位拥有中央不能单方收回的权力
      wrong:
        - 国家元首由全体选民直接投票选举产生
        - 国土为便于管理而被划分成若干个行政区
        - 立法机关由多个相互竞争的政党组成
      why: 联邦制由宪法划分权力；单一制可以下放权力，但也可以收回。

  - id: price-ceiling
    level: 0.4
    en:
      ask: In a competitive market, rents are capped well below the market-clearing level. What does
        the basic supply and demand model predict?
      right: A shortage of homes to rent
      wrong:
        - A surplus of homes to rent
        - A rise in the number offered
        - A fall in the number wanted
      why: At the lower price more homes are wanted and fewer are offered.
    zh:
      ask: 在竞争性市场上，租金上限远低于均衡水平。基本的供求模型会预测什么？
      right: 出租房短缺
      wrong:
        - 出租房过剩
        - 供给量增加
        - 需求量减少
      why: 价格被压低后，需求量增加而供给量减少。

  - id: security-council
    level: 0.5
    en:
      ask: On a substantive resolution in the UN Security Council, 13 members vote yes, one elected
        member abstains, and one permanent member votes no. What happens?
      right: It fails
      wrong:
        - It passes
        - It passes, but does not bind that member
        - The Secretary-General decides
      why: Such a resolution needs nine votes in favour and no vote against from a permanent member.
    zh:
      ask: 联合国安理会表决一项实质性决议：13 票赞成，一个非常任理事国弃权，一个常任理事国反对。结果如何？
      right: 不通过
      wrong:
        - 通过
        - 通过，但不约束该国
        - 交由秘书长裁定
      why: 实质性决议需要至少九票赞成，且没有常任理事国投反对票。

  - id: weber-authority
    level: 0.55
    en:
      ask: People obey a new tax officer because she was appointed under the rules and acts within
        her office. Which of Max Weber's terms fits?
      right: Legal-rational authority
      wrong:
        - Charismatic authority
        - Traditional authority
        - Patrimonial authority
      why: They obey the office and its rules, not custom or a person's special gifts.
    zh:
      ask: 人们服从新任税务官，是因为她依规任命并在职权内行事。这属于马克斯·韦伯所说的哪种权威？
      right: 法理型权威
      wrong:
        - 魅力型权威
        - 传统型权威
        - 家产制权威
      why: 人们服从的是职位和规则，而不是习俗或个人的非凡魅力。

  - id: comparative-advantage
    level: 0.65
    en:
      ask: In a day, North makes 6 coats or 12 loaves; South makes 1 coat or 4 loaves. Who has a comparative
        advantage in what?
      right: North in coats, South in loaves
      wrong:
        - North in loaves, South in coats
        - North in both goods
        - South in both goods
      why: A coat costs North 2 loaves and South 4. North makes more of both, but gives up less only
        for coats.
    zh:
      ask: 北国一天可产 6 件外套或 12 个面包，南国一天可产 1 件外套或 4 个面包。两国的比较优势是什么？
      right: 北国在外套，南国在面包
      wrong:
        - 北国在面包，南国在外套
        - 两样都在北国
        - 两样都在南国
      why: 一件外套的机会成本在北国是 2 个面包，在南国是 4 个。北国两样都有绝对优势，比较优势却只在外套。

  - id: duverger
    level: 0.75
    en:
      ask: According to Duverger's law, which electoral system tends to produce two main parties?
      right: Plurality voting in single-member districts
      wrong:
        - Party lists in one nationwide district
        - Transferable votes in multi-member districts
        - Two-round majority voting with a runoff
      why: When only first place wins, small parties get few seats and voters desert them.
    zh:
      ask: 按照迪韦尔热定律，哪种选举制度倾向于形成两党制？
      right: 单一选区相对多数制
      wrong:
        - 全国名单比例代表制
        - 复数选区可转移投票制
        - 两轮投票绝对多数制
      why: 只有第一名才能当选时，小党难获议席，选民也会弃之而去。

  - id: olson
    level: 0.85
    en:
      ask: A tariff gives ten firms a million each, and costs twenty million shoppers one each. What
        does Mancur Olson's logic of collective action predict?
      right: The firms will organise more effectively
      wrong:
        - The shoppers will organise more effectively
        - The side with more at stake in total will win
        - Neither side will have a reason to lobby
      why: A small group with large individual stakes overcomes free riding more easily, even though
        the shoppers lose more in total.
    zh:
      ask: 某项关税使十家企业各获利一百万元，使两千万消费者各损失一元。按奥尔森的集体行动逻辑，可以预测什么？
      right: 企业更能有效地组织起来
      wrong:
        - 消费者更能有效地组织起来
        - 总利益更大的一方会获胜
        - 双方都没有游说的动机
      why: 人数少、个体利益大的集团更容易克服搭便车，尽管消费者的总损失更大。

  - id: condorcet
    level: 0.95
    en:
      ask: Three voters rank the options X > Y > Z, Y > Z > X and Z > X > Y. They vote sincerely on
        X against Y, then on the winner against Z. What wins?
      right: Z
      wrong:
        - X
        - Y
        - The last vote is a tie
      why: 'X beats Y by two to one, then Z beats X by two to one. Yet Y would beat Z: the majority
        goes in a circle, so the agenda decides.'
    zh:
      ask: 三位选民的偏好依次为 X > Y > Z、Y > Z > X、Z > X > Y。他们如实投票，先在 X、Y 间表决，胜者再与 Z 表决。最终谁胜出？
      right: Z
      wrong:
        - X
        - Y
        - 最后一轮平局
      why: X 以二比一胜 Y，Z 又以二比一胜 X。但 Y 本可胜 Z：多数偏好形成循环，议程决定了结果。
