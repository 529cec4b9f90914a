# Written by a language model. The levels are model-labelled.
version: 1
subject: literature
title:
  en: Literature
  zh: 文学
icon: 文
questions:
  - id: personification
    level: 0.05
    en:
      ask: '"The old kettle grumbled, and sulked at the back of the stove." Which device is this?'
      right: Personification
      wrong:
        - Simile
        - Understatement
        - Rhetorical question
      why: The kettle is given human moods, with no explicit comparison.
    zh:
      ask: “老水壶嘟囔了几句，躲在炉子后头生闷气。”这句话用了什么修辞手法？
      right: 拟人
      wrong:
        - 明喻
        - 排比
        - 反问
      why: 句子赋予水壶人的言行和情绪，并没有出现喻体。

  - id: quiet-night
    level: 0.1
    en:
      ask: In Li Bai's "Quiet Night Thought", the speaker takes moonlight for frost, looks up at the
        moon, then lowers his head. What does he feel?
      right: Longing for home
      wrong:
        - Fear of winter
        - Pride in his office
        - Anger at a friend
      why: The poem ends with him thinking of his home. The moon is a traditional link between people
        who are apart.
    zh:
      ask: 李白《静夜思》中，诗人疑月光为霜，举头望月，继而低头。全诗抒发了什么感情？
      right: 思念故乡
      wrong:
        - 畏惧严冬
        - 仕途得意
        - 怨恨友人
      why: 末句点明“思故乡”。明月在古诗中常联结分隔两地的人。

  - id: quixote
    level: 0.2
    en:
      ask: Don Quixote charges at windmills, taking them for giants. What kind of writing is Cervantes
        chiefly parodying?
      right: Romances of chivalry
      wrong:
        - Gothic horror tales
        - Detective stories
        - Greek tragedies
      why: The hero has read so many tales of knights that he sees the world as one.
    zh:
      ask: 堂吉诃德把风车当成巨人发起冲锋。塞万提斯主要在戏仿哪类作品？
      right: 骑士小说
      wrong:
        - 哥特小说
        - 侦探小说
        - 希腊悲剧
      why: 主人公读了太多骑士小说，以致把现实也看成了骑士传奇。

  - id: dramatic-irony
    level: 0.25
    en:
      ask: The audience knows that Juliet is only drugged, while Romeo believes her dead. What is
        this called?
      right: Dramatic irony
      wrong:
        - Comic relief
        - Deus ex machina
        - Flashback
      why: The tension comes from the audience knowing what the character does not.
    zh:
      ask: 观众知道朱丽叶只是服药昏睡，罗密欧却以为她已死去。这种手法叫什么？
      right: 戏剧反讽
      wrong:
        - 喜剧调剂
        - 机械降神
        - 倒叙
      why: 观众知道而人物不知道，张力正来自这种落差。

  - id: ah-q
    level: 0.35
    en:
      ask: Beaten up, Lu Xun's Ah Q tells himself that it is like a son beating his father, and walks
        off content. What is being satirised?
      right: Turning defeat into imagined victory
      wrong:
        - Forgiving enemies on religious grounds
        - Waiting patiently to take real revenge
        - Being too proud to accept any charity
      why: His "spiritual victories" console him, and keep him from facing his condition.
    zh:
      ask: 阿Q挨打后想“总算被儿子打了”，于是心满意足地走开。鲁迅讽刺的是什么？
      right: 把失败想象成胜利
      wrong:
        - 出于信仰宽恕仇敌
        - 隐忍以待真正复仇
        - 清高而不肯受施舍
      why: “精神胜利法”让他得到安慰，也使他无法正视自己的处境。

  - id: unreliable-narrator
    level: 0.4
    en:
      ask: '"I am never jealous. I read her letters only to check the spelling, and follow her only
        for the exercise." What does this passage chiefly use?'
      right: An unreliable narrator
      wrong:
        - An omniscient narrator
        - Second-person narration
        - A story within a story
      why: The details that he gives contradict his account of himself, so we read against him.
    zh:
      ask: “我从不嫉妒。我拆她的信只为检查错别字，跟着她出门只为锻炼身体。”这段话主要运用了什么？
      right: 不可靠叙述
      wrong:
        - 全知叙述
        - 第二人称叙述
        - 故事套故事
      why: 叙述者给出的细节与他的自我评价相矛盾，读者只能反着读。

  - id: synaesthesia
    level: 0.5
    en:
      ask: Zhu Ziqing likens the scent of lotus on the breeze to faint singing from a distant tower.
        What is the name for this crossing of the senses?
      right: Synaesthesia
      wrong:
        - Metonymy
        - Onomatopoeia
        - Antithesis
      why: A smell is described by way of a sound.
    zh:
      ask: 朱自清把微风送来的荷香比作远处高楼上渺茫的歌声。这种沟通不同感官的手法叫什么？
      right: 通感
      wrong:
        - 借代
        - 拟声
        - 对偶
      why: 作者用听觉来描写嗅觉。

  - id: magical-realism
    level: 0.55
    en:
      ask: In a novel of village life, a woman rises into the sky while folding sheets, and a relative's
        main concern is the lost sheets. Which mode is this typical of?
      right: Magical realism
      wrong:
        - Naturalism
        - Science fiction
        - Neoclassicism
      why: The marvellous is told as an everyday matter, as in One Hundred Years of Solitude.
    zh:
      ask: 一部写乡镇生活的小说里，女子叠床单时升上了天，亲人最惦记的却是那几条床单。这是哪种创作手法的典型表现？
      right: 魔幻现实主义
      wrong:
        - 自然主义
        - 科幻写作
        - 新古典主义
      why: 神奇之事被当作日常来叙述，《百年孤独》便是如此。

  - id: xing
    level: 0.65
    en:
      ask: A poem in the Book of Songs opens with ospreys calling on an islet, then turns to a young
        man's longing. Which traditional technique is this opening?
      right: Xing, an evocative image
      wrong:
        - Fu, direct statement
        - Yongdian, learned allusion
        - Huiwen, reversible verse
      why: Xing speaks first of something else, in order to lead into the subject.
    zh:
      ask: “关关雎鸠，在河之洲。窈窕淑女，君子好逑。”开头先写水鸟再写爱慕，传统上称为什么手法？
      right: 兴
      wrong:
        - 赋
        - 用典
        - 回文
      why: “兴”是先说别的事物，以引出所要歌咏的内容。

  - id: alienation-effect
    level: 0.75
    en:
      ask: Brecht has actors step out of their roles, and placards give away what happens next. What
        does he want from the audience?
      right: Critical judgement from a distance
      wrong:
        - Complete absorption in the illusion
        - Greater suspense about the ending
        - Release through pity and fear
      why: Breaking the illusion makes spectators ask why things happen so, and whether they could
        be otherwise.
    zh:
      ask: 布莱希特让演员跳出角色，又用标语牌预告剧情。他希望观众怎样？
      right: 保持距离，作出批判思考
      wrong:
        - 完全沉浸于舞台幻觉之中
        - 对结局产生更强的悬念
        - 借怜悯与恐惧得到净化
      why: 间离效果打破幻觉，促使观众追问事情为何如此、能否改变。

  - id: free-indirect
    level: 0.85
    en:
      ask: '"Mara shut the door. Oh, why had she said that? Tomorrow she would put it all right, surely."
        How are her thoughts presented?'
      right: Free indirect discourse
      wrong:
        - Quoted direct speech
        - Tagged indirect speech
        - First-person monologue
      why: The third person is the narrator's, but the exclamation and "tomorrow" are hers, and no
        "she thought" introduces them.
    zh:
      ask: “小满关上门。唉，她怎么会说出那种话？明天，明天她一定能把事情挽回吧。”人物的心理是怎样呈现的？
      right: 自由间接引语
      wrong:
        - 带引号的直接引语
        - 带引导语的间接引语
        - 第一人称独白
      why: 第三人称属于叙述者，感叹语气和“明天”却属于人物，而且没有“她想”之类的引导语。

  - id: fabula
    level: 0.95
    en:
      ask: A mystery is rewritten so that exactly the same events are told in the order in which they
        happened. In the Russian Formalists' terms, what has changed?
      right: The syuzhet but not the fabula
      wrong:
        - The fabula but not the syuzhet
        - Both the fabula and the syuzhet
        - Neither the fabula nor the syuzhet
      why: The fabula is the events themselves in time; the syuzhet is their arrangement in the telling.
    zh:
      ask: 把一部倒叙的侦探小说改成顺叙，事件本身完全不变。用俄国形式主义的术语说，什么变了？
      right: 情节（syuzhet）变了，本事（fabula）没变
      wrong:
        - 本事（fabula）变了，情节（syuzhet）没变
        - 本事（fabula）和情节（syuzhet）都变了
        - 本事（fabula）和情节（syuzhet）都没变
      why: 本事是按时间发生的事件本身，情节是讲述时对它们的安排。
