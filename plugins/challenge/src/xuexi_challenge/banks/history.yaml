# Written by a language model. The levels are model-labelled.
version: 1
subject: history
title:
  en: History
  zh: 历史
icon: 史
questions:
  - id: primary-source
    level: 0.05
    en:
      ask: You are studying daily life in the trenches in 1916. Which is a primary source?
      right: A letter that a soldier sent home that year
      wrong:
        - A textbook chapter written in 1990
        - A prize-winning war film from 2019
        - A modern historian's survey of the whole war
      why: A primary source comes from the time or from a participant. It can still be biased, and
        needs checking.
    zh:
      ask: 研究 1916 年战壕里的日常生活，下列哪一项是一手史料？
      right: 士兵当年寄出的家信
      wrong:
        - 1990 年编写的教科书
        - 2019 年获奖的战争片
        - 历史学家撰写的通史
      why: 一手史料出自当时或亲历者，但仍可能有偏见，需要考辨。

  - id: qin-standards
    level: 0.1
    en:
      ask: After 221 BCE the Qin standardised writing, coins, weights and measures. What did this
        chiefly serve?
      right: Central rule over the conquered states
      wrong:
        - The independence of the old regional nobility
        - Free debate among rival schools
        - Sea trade with the Roman world
      why: Common standards let one government send orders and collect taxes across lands that had
        had their own systems.
    zh:
      ask: 公元前 221 年后，秦统一文字、货币和度量衡，主要是为了什么？
      right: 巩固中央对各地的统治
      wrong:
        - 维护六国贵族的独立
        - 鼓励诸子百家自由争鸣
        - 发展与罗马的海上贸易
      why: 标准统一后，朝廷才能在制度各异的六国故地传达政令、征收赋税。

  - id: rosetta
    level: 0.2
    en:
      ask: Why was the Rosetta Stone a key to Egyptian hieroglyphs?
      right: It gives the same decree in Greek as well
      wrong:
        - It lists all the signs in alphabetical order
        - It is the oldest known Egyptian writing
        - It has a picture to explain each word
      why: Scholars could read the Greek, and match names such as Ptolemy with the signs.
    zh:
      ask: 罗塞塔石碑为什么成为破译古埃及象形文字的钥匙？
      right: 同一诏令还刻有希腊文
      wrong:
        - 按字母顺序列出了所有符号
        - 是已知最早的埃及文字
        - 每个词旁边都配有图解
      why: 学者能读希腊文，便可把“托勒密”等名字与象形符号对照。

  - id: columbian-exchange
    level: 0.25
    en:
      ask: A story set in China in the year 800 describes a meal. Which food is out of place?
      right: Potatoes
      wrong:
        - Rice
        - Millet
        - Soybeans
      why: The potato comes from the Andes, and reached Asia only after the voyages that began in
        1492.
    zh:
      ask: 一部小说描写公元 800 年唐朝人的一顿饭，其中哪种食物不合时代？
      right: 马铃薯
      wrong:
        - 稻米
        - 小米
        - 大豆
      why: 马铃薯原产安第斯山区，新航路开辟以后才传入亚洲。

  - id: examinations
    level: 0.35
    en:
      ask: Compared with the earlier nine-rank system, what did China's imperial examinations give
        more weight to?
      right: Performance in written tests
      wrong:
        - The standing of one's family
        - Ratings by local assessors
        - Merit won on the battlefield
      why: Nine-rank ratings came to favour great families. Examinations widened the way to office,
        though study still took money.
    zh:
      ask: 与九品中正制相比，科举制选官更看重什么？
      right: 考试成绩
      wrong:
        - 家世门第
        - 中正品评
        - 战场军功
      why: 九品中正制后来为世家大族把持；科举拓宽了入仕途径，尽管读书仍需财力。

  - id: black-death
    level: 0.4
    en:
      ask: After the Black Death, England passed laws to hold wages at their earlier level. What do
        those laws most directly suggest?
      right: Scarce workers were asking for more pay
      wrong:
        - Many workers were unable to find any work
        - Machines were taking over farm work
        - The population had already recovered
      why: A ban is evidence of what it bans. With so many dead, labourers could bargain.
    zh:
      ask: 黑死病之后，英格兰立法把工资限制在疫前水平。这最直接地说明了什么？
      right: 劳动力短缺，工人要求加薪
      wrong:
        - 大量劳动者找不到任何工作
        - 机器正在取代农业劳动
        - 人口已经恢复到疫前水平
      why: 禁令恰好证明被禁之事存在。人口锐减使劳动者有了议价能力。

  - id: chronology
    level: 0.5
    en:
      ask: Which order runs from earliest to latest?
      right: Magna Carta, Luther's theses, the Bastille, the Meiji Restoration
      wrong:
        - Luther's theses, Magna Carta, the Bastille, the Meiji Restoration
        - Magna Carta, the Bastille, Luther's theses, the Meiji Restoration
        - Magna Carta, Luther's theses, the Meiji Restoration, the Bastille
      why: Magna Carta was in 1215, the Ninety-five Theses in 1517, the storming of the Bastille in
        1789 and the Meiji Restoration in 1868.
    zh:
      ask: 下列哪一组按时间先后排列？
      right: 大宪章、九十五条论纲、攻占巴士底狱、明治维新
      wrong:
        - 九十五条论纲、大宪章、攻占巴士底狱、明治维新
        - 大宪章、攻占巴士底狱、九十五条论纲、明治维新
        - 大宪章、九十五条论纲、明治维新、攻占巴士底狱
      why: 四件事依次发生于 1215 年、1517 年、1789 年和 1868 年。

  - id: self-strengthening
    level: 0.55
    en:
      ask: A Qing official of the 1870s urges building arsenals and steamships, while keeping Confucian
        government as it is. Which movement does he speak for?
      right: The Self-Strengthening Movement
      wrong:
        - The Hundred Days' Reform
        - The New Culture Movement
        - The Taiping Heavenly Kingdom
      why: It borrowed Western technology to preserve the existing order. The reformers of 1898 wanted
        to change institutions too.
    zh:
      ask: 19 世纪 70 年代，一位清朝官员主张兴办兵工厂、制造轮船，同时保持纲常制度不变。他代表哪场运动？
      right: 洋务运动
      wrong:
        - 戊戌变法
        - 新文化运动
        - 太平天国运动
      why: 洋务派学习西方技术以维护既有秩序；1898 年的维新派则要求改变制度。

  - id: coin-in-the-grave
    level: 0.65
    en:
      ask: A coin minted in 621 CE lies in a tomb that was never disturbed after it was sealed. What
        does the coin alone establish?
      right: The tomb was sealed in 621 or later
      wrong:
        - The tomb was sealed in 621 or earlier
        - The tomb was sealed in exactly 621
        - The person in it was alive in 621
      why: A coin can circulate for centuries, so it gives only the earliest possible date.
    zh:
      ask: 一座封闭后从未被扰动的墓中出土了一枚公元 621 年铸造的钱币。仅凭它可以确定什么？
      right: 封墓不早于 621 年
      wrong:
        - 封墓不晚于 621 年
        - 封墓恰在 621 年
        - 墓主 621 年在世
      why: 钱币可以流通数百年，所以它只能给出年代的上限。

  - id: single-whip
    level: 0.75
    en:
      ask: The Ming dynasty's Single Whip reform merged many taxes and labour duties into one payment.
        Which development helped it most?
      right: A large inflow of silver from Japan and the Americas
      wrong:
        - Growing public trust in the state's paper money
        - A general return from markets to barter in grain
        - The opening of coastal treaty ports to British merchants
      why: The payment was in silver, much of which came through overseas trade. Ming paper money
        had long lost its value.
    zh:
      ask: 明代“一条鞭法”把多种赋役合并征收。下列哪一项最有助于它的推行？
      right: 日本和美洲白银大量流入
      wrong:
        - 大明宝钞的信用不断提高
        - 民间交易普遍退回到以物易物
        - 通商口岸向英国商人开放
      why: 一条鞭法折银征收，而大量白银来自海外贸易；宝钞此时早已贬值。

  - id: donation-of-constantine
    level: 0.85
    en:
      ask: In 1440 Lorenzo Valla argued that the Donation of Constantine was forged. What kind of
        evidence is he famous for using?
      right: Its Latin had words and usages from a later age
      wrong:
        - Its ink had a chemical that the Romans did not know
        - Its forger had left behind a signed confession
        - Its parchment was too young by carbon dating
      why: Language has a history. Anachronisms showed that it could not have been written in the
        fourth century.
    zh:
      ask: 1440 年，洛伦佐·瓦拉论证《君士坦丁赠礼》是伪作。他以运用哪类证据著称？
      right: 文中拉丁语带有后世的词汇和用法
      wrong:
        - 墨水含有罗马时代没有的化学成分
        - 伪造者留下了亲笔签名的自白书
        - 碳十四测年显示羊皮纸年代太晚
      why: 语言有自己的历史，不合时代的用语说明它不可能写于四世纪。

  - id: bretton-woods
    level: 0.95
    en:
      ask: Robert Triffin saw a dilemma in the Bretton Woods system. What was it?
      right: Supplying the world with dollars eroded trust in their gold value
      wrong:
        - Floating exchange rates made long-term trade too risky to finance
        - Too much new gold was mined for its official price to be kept up
        - American surpluses flooded other countries with unwanted dollars
      why: The world needed ever more dollars as reserves, but the more were held abroad, the less
        credible was the promise to turn them into gold.
    zh:
      ask: 特里芬指出布雷顿森林体系存在一个两难，它是什么？
      right: 向世界供给美元会削弱美元兑换黄金的信用
      wrong:
        - 浮动汇率使长期贸易的风险过高而难以融资
        - 新开采的黄金太多以致官方金价无法维持
        - 美国的国际收支顺差使各国美元泛滥成灾
      why: 各国需要越来越多的美元储备，而境外美元越多，兑换黄金的承诺就越不可信。
