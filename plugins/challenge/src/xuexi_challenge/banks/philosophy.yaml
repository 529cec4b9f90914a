# Written by a language model. The levels are model-labelled.
version: 1
subject: philosophy
title:
  en: Philosophy
  zh: 哲学
icon: φ
questions:
  - id: ad-hominem
    level: 0.05
    en:
      ask: '"Her proof must be wrong: she is rude, and dresses badly." What is the fault in this argument?'
      right: It attacks the person
      wrong:
        - It argues in a circle
        - It offers a false dilemma
        - It slides down a slippery slope
      why: Her manners have no bearing on whether the proof holds. This is the ad hominem fallacy.
    zh:
      ask: “她的证明肯定是错的，因为她没礼貌，穿得也难看。”这个论证错在哪里？
      right: 人身攻击
      wrong:
        - 循环论证
        - 虚假两难
        - 滑坡谬误
      why: 一个人的举止与她的证明是否成立无关。

  - id: theseus
    level: 0.1
    en:
      ask: A ship's planks are replaced one by one until none of the first is left. What is the puzzle
        about?
      right: What keeps a thing the same through change
      wrong:
        - Whether our senses can ever really be trusted
        - Whether our choices are really free
        - What makes an action right or wrong
      why: The ship of Theseus asks whether identity lies in matter, in form or in continuity.
    zh:
      ask: 一艘船的木板被逐块换掉，直到没有一块是原来的。这个难题讨论的是什么？
      right: 事物在变化中的同一性
      wrong:
        - 感官经验究竟是否值得信赖
        - 人的选择是否真正自由
        - 行为对错的判断标准
      why: 忒修斯之船追问：同一性在于质料、形式，还是连续性？

  - id: cogito
    level: 0.2
    en:
      ask: Descartes supposes that a demon deceives him about everything. What does he find that he
        still cannot doubt?
      right: That he exists while he is thinking
      wrong:
        - That he has hands and a body
        - That two and three make five
        - That other people have minds like his
      why: Even to be deceived he must exist. The body and even arithmetic fall under the doubt.
    zh:
      ask: 笛卡尔设想有恶魔在一切事情上欺骗他。他发现什么仍然无法怀疑？
      right: 正在思考的自己存在
      wrong:
        - 自己有双手和身体
        - 二加三的确等于五
        - 其他人也同样拥有心灵
      why: 即使受骗，受骗的“我”也必须存在；身体乃至算术都可以被怀疑。

  - id: mencius-well
    level: 0.25
    en:
      ask: Mencius says that anyone who suddenly saw a child about to fall into a well would feel
        alarm and pity. What is this meant to show?
      right: That everyone has the beginnings of goodness
      wrong:
        - That people do good for the sake of praise
        - That only strict laws can ever make people good
        - That everyone is already a perfect sage
      why: The feeling comes before any thought of gain. It is a sprout of benevolence, which still
        needs cultivating.
    zh:
      ask: 孟子说，人突然看见孩子将要掉进井里，都会惊惧同情。他想说明什么？
      right: 人人都有善的萌芽
      wrong:
        - 行善是为了博取名声
        - 严刑峻法才能使人向善
        - 人人都已经是圣人
      why: 恻隐之心先于利害计较，是“仁之端”，但仍需扩充培养。

  - id: affirming-consequent
    level: 0.35
    en:
      ask: '"If it rained, the street is wet. The street is wet. So it rained." How should this argument
        be judged?'
      right: 'Invalid: it affirms the consequent'
      wrong:
        - 'Invalid: it denies the antecedent'
        - 'Valid: it is modus ponens'
        - 'Valid: it is modus tollens'
      why: 'Both premises can be true and the conclusion false: someone may have washed the street.'
    zh:
      ask: “如果下过雨，街道就是湿的。街道是湿的。所以下过雨。”这个论证如何？
      right: 无效，肯定了后件
      wrong:
        - 无效，否定了前件
        - 有效，是肯定前件式
        - 有效，是否定后件式
      why: 前提都真时结论仍可能为假：也许是洒水车经过了。

  - id: veil-of-ignorance
    level: 0.4
    en:
      ask: Rawls has people choose principles of justice without knowing their own class or talents.
        Why?
      right: So that none can tailor them to their own advantage
      wrong:
        - So that everyone will end up with the same talents
        - So that the choice can be left to trained experts
        - So that people will stop caring about their own good
      why: The choosers still want to do well, but behind the veil they must consider every position.
    zh:
      ask: 罗尔斯让人们在不知道自己阶层和天赋的情况下选择正义原则，为什么？
      right: 使谁都无法为自己量身定制原则
      wrong:
        - 使所有人最终拥有相同的天赋
        - 使选择可以交给那些受过训练的专家
        - 使人们不再关心自己的利益
      why: 选择者仍关心自身利益，但在无知之幕后必须考虑每一种处境。

  - id: falsifiability
    level: 0.5
    en:
      ask: A theory is compatible with every observation that could possibly be made. What would Karl
        Popper say of it?
      right: It is not scientific, since nothing could refute it
      wrong:
        - It is the best kind of science, since it never fails
        - It is false, since it has already been refuted
        - It is probably true, since so much confirms it
      why: For Popper a scientific theory must rule something out. Being untestable is not the same
        as being false.
    zh:
      ask: 某理论与任何可能的观察结果都相容。波普尔会怎样评价它？
      right: 它不可证伪，因此不是科学理论
      wrong:
        - 它永不出错，因此是最好的科学
        - 它已被证伪，因此是错误的理论
        - 它证据极多，因此很可能是真的
      why: 波普尔认为科学理论必须排除某些情况；不可检验并不等于错误。

  - id: false-promise
    level: 0.55
    en:
      ask: Why, by Kant's formula of universal law, is it wrong to borrow money with a false promise
        to repay?
      right: If all did so, such promises could not be believed
      wrong:
        - The lender's pain outweighs the borrower's pleasure
        - The borrower is likely to be caught and punished
        - Most societies have a custom that forbids it
      why: The maxim defeats itself when made universal. The test is consistency, not a sum of consequences.
    zh:
      ask: 按照康德的普遍法则公式，用虚假的还钱承诺来借钱为什么是错的？
      right: 若人人如此，承诺便无人相信
      wrong:
        - 出借者的痛苦大于借款者的快乐
        - 借款者很可能被发现并受到惩罚
        - 大多数社会的习俗都禁止这样做
      why: 这条准则一旦普遍化就会自我取消。检验的是一致性，而不是后果的总和。

  - id: induction
    level: 0.65
    en:
      ask: '"Induction has always worked so far, so it will go on working." What is the objection
        that comes from Hume?'
      right: It relies on the very inference that it defends
      wrong:
        - Induction has in fact never worked in the past
        - It takes a truth of logic for a matter of fact
        - The future is known to differ from the past
      why: Going from past success to future success is itself induction, so the defence is circular.
    zh:
      ask: “归纳法至今一直有效，所以今后也会有效。”休谟式的反驳是什么？
      right: 它依赖的正是它要辩护的推理
      wrong:
        - 归纳法在过去其实从未奏效过
        - 它把逻辑真理当成了经验事实
        - 我们已经知道未来与过去不同
      why: 从过去的成功推出未来的成功，本身就是归纳，因此是循环论证。

  - id: chinese-room
    level: 0.75
    en:
      ask: A man who knows no Chinese follows a rule book, and returns perfect Chinese answers. What
        does Searle conclude?
      right: Manipulating symbols is not enough for understanding
      wrong:
        - No program could ever give convincing answers
        - The man and the book, taken together, understand Chinese
        - Understanding needs a soul apart from the brain
      why: He grants the perfect answers, and denies that syntax suffices for meaning. That the whole
        system understands is his critics' reply.
    zh:
      ask: 不懂中文的人照着规则手册，给出了完美的中文回答。塞尔由此得出什么结论？
      right: 仅靠符号操作不足以产生理解
      wrong:
        - 程序永远给不出令人信服的回答
        - 人和手册组成的系统理解中文
        - 理解需要独立于大脑的灵魂
      why: 他承认回答可以完美，但否认句法足以产生语义。“整个系统理解”是批评者的回应。

  - id: gettier
    level: 0.85
    en:
      ask: You read two o'clock from a normally reliable clock. It stopped yesterday, but by luck
        it is two o'clock. What is such a case used to show?
      right: Justified true belief may fall short of knowledge
      wrong:
        - Some knowledge is of things that are false
        - One can know a thing without believing it
        - No belief that rests on the senses is ever justified
      why: The belief is true and reasonable, yet true only by luck. This is the form of a Gettier
        case.
    zh:
      ask: 你看一只平时很准的钟，相信现在是两点。钟其实昨天就停了，但此刻碰巧正是两点。这类例子用来说明什么？
      right: 得到辩护的真信念未必是知识
      wrong:
        - 有些知识的内容其实是假的
        - 人可以知道一件事却不相信它
        - 一切基于感官的信念都得不到辩护
      why: 这个信念既真又有理由，却只是碰巧为真。这正是盖梯尔式反例的结构。

  - id: kripke
    level: 0.95
    en:
      ask: How does Kripke classify the truth that Hesperus is Phosphorus, both being names of Venus?
      right: Necessary, and known a posteriori
      wrong:
        - Necessary, and known a priori
        - Contingent, and known a posteriori
        - Contingent, and known a priori
      why: Both names pick out the same planet in every possible world where it exists, yet it took
        observation to find that out.
    zh:
      ask: “长庚星就是启明星”（两者都是金星的名字）。克里普克把这个真理归为哪一类？
      right: 后天必然
      wrong:
        - 先天必然
        - 后天偶然
        - 先天偶然
      why: 两个名字在金星存在的所有可能世界中都指称它，但这一点要靠观察才能发现。
