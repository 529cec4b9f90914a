// What everyday words on a course page mean, in several languages. They back up structure and
// geometry, and belong to no site or library.

/** A pattern for a whole text that is one of the alternatives, give or take punctuation. */
const whole = (/** @type {string[]} */ ...parts) =>
  new RegExp(`^[^\\p{L}\\p{N}]*(?:${parts.join("|")})[^\\p{L}\\p{N}]*$`, "iu");
const anywhere = (/** @type {string[]} */ ...parts) => new RegExp(parts.join("|"), "iu");

const CONFIRM = "ok|okay|confirm|done|apply|确定|确认|完成|確定|確認|決定|확인|aceptar|valider";
const PROGRESS =
  "(?:not )?(?:yet )?(?:answered|completed?|finished|done|started|saved|submitted|watched|viewed|" +
  "credited|graded|attempted)(?: yet)?|un(?:answered|saved|read|watched)|incomplete|in progress|to do|" +
  "answer saved|saving|(?:任务点)?[已未待](?:完成|作答|答|保存|提交|批阅|学习|观看|阅读|读|开始)|进行中";
const LOGIN =
  "\\b(?:log|sign)[ -]?(?:in|on)\\b|登[录入陆錄]|ログイン|로그인|inici(?:ar|a|e) sesión|se connecter|anmelden|войти";

const SEARCH = "(?<!re)search|搜索|搜尋|查找|検索|검색|buscar|recherche|suche|поиск|بحث";
const CHOOSE = [
  "^[\\s\\-–—.]*(?:please )?(?:select|choose|pick)\\b.{0,24}$",
  "^[\\s\\-–—.]*(?:请?选择|請選擇|点击选择|選択|선택|selecci|elige|elij|choisi|sélectionn|bitte|ausw|wähle|выб[ер]).{0,20}$",
  "^[\\s\\-–—.…]*$",
].join("|");

const WORDS = {
  confirm: whole(CONFIRM),
  action: whole(
    CONFIRM,
    "(?:submit|save|send|check|finish|start|begin|next|previous|prev|back|continue|cancel|close|" +
      "reset|retry|skip|show|hide|accept|reject|decline|hand in|turn in|log ?in|sign in|post)" +
      "(?: (?:all|and|my|the|to|for|now|later|answers?|questions?|page|quiz|test|attempt|lesson|" +
      "section|unit|task|step|module|item|activity|chapter|part|attempts|draft|finish|continue|cookies|reading|video|watching|hint|solution|anyway))*",
    "try again|go back|got it|not (?:now|yet)|hint|yes,.{1,30}",
    "(?:确[认定]|暂时)?(?:提交|交卷|保存|暂存|取消|关闭|返回|继续|开始|重做|重置|跳过|登录|发布|发表|查看).{0,4}",
    "[上下]一?[题页节步章课]|我?知道了|再想想|送信|次へ|戻る|제출|다음",
    "enviar|siguiente|anterior|cancelar|envoyer|suivant|précédent|annuler|absenden|abgeben|weiter|" +
      "zurück|abbrechen|отправить|далее|назад|отмена",
  ),
  yesNo: whole("yes|no|是|否|はい|いいえ|sí|oui|non|ja|nein|да|нет"),
  sides: [
    ["No", "Yes"],
    ["Off", "On"],
    ["False", "True"],
    ["否", "是"],
    ["关", "开"],
    ["关闭", "开启"],
  ],
  truth: whole("true|false|对|错|正确|错误|√|×|verdadero|falso|vrai|faux|wahr|falsch"),
  flag: anywhere(
    "^\\W*(?:un)?(?:flag|bookmark)(?:ged|ed)?(?: (?:this|question|for|it)\\b.*)?\\W*$",
    "^\\W*(?:remove flag|mark (?:this |it |question )*(?:for|to) (?:later|review)|review later)",
    "^\\W*(?:取消)?(?:标记|標記|收藏|存疑)(?:此|本|该|试|这道?)?[题題]?目?(?:待查|以便.*|稍后.*)?\\W*$",
    "^\\W*(?:marcar|marquer|signaler) (?:esta |la |cette )?(?:pregunta|question)",
    "^\\s*[⚑⚐🚩]|frage markieren|отметить (?:этот )?вопрос|フラグ|後で見直す",
  ),
  clear: whole(
    "(?:clear|reset|remove)(?: (?:my|the|this|your))?(?: (?:choice|selection|answer))",
    "(?:清[除空]|取消|撤销)我?的?(?:选择|选项|答案)|選択をクリア(?:する)?",
    "(?:quitar|borrar) mi (?:elección|selección|respuesta)|effacer mon choix",
    "(?:meine )?auswahl (?:widerrufen|löschen|aufheben)|очистить (?:мой )?выбор",
  ),
  picked: /^(?:[(（](?:selected|your (?:answer|choice))[)）]|[(（]?已选[择中]?[)）]?)$/i,
  stressed: anywhere(
    "\\b(?:underlined|bold(?:ed)?|italici[sz]ed|highlighted) (?:word|part|phrase|letter|text|sentence|portion)",
    "\\b(?:words?|parts?|phrases?|letters?|text) (?:in (?:bold|italics|red|blue|green)|underlined)\\b",
    "[划画劃]横?[线線](?:部分|的|[词詞字句处])|加[点粗](?:部分|的|[词字])|下線部|밑줄",
  ),
  erase: whole("clear|清除|清空"),
  search: anywhere(SEARCH),
  /** An invitation to search, as opposed to a mention of searching. */
  justSearch: whole(
    `(?:(?:type|enter .{1,16}) to |site |quick |(?:请?输入)?关键[词字]|站内)?(?:${SEARCH})[nr]?`,
    "search (?:for|in|by|all|this|the|our|here|site|courses?|lessons?|forums?)\\b.*|搜索(?:课程|关键[词字])",
  ),
  example: anywhere(
    "^\\W*(?:e\\.? ?g\\b|ex\\b|(?:for )?example|such as|z\\. ?b\\b|[例比]如|[例如][:：])",
  ),
  choose: anywhere(CHOOSE),
  placeholder: anywhere(CHOOSE, "^\\p{L}[\\p{L} ]{1,20}(?:…|\\.{3})$"),
  weak: whole(
    "(?:(?:your|my|the|type|enter|write) )*(?:answer|response|choice)s?(?: here)?(?: ?\\d+)?",
    "(?:select|choose|pick) (?:one|one or more|all that apply|an? (?:option|answer))",
    "(?:question|q|problem)? ?\\d*|第 ?\\d+ ?[题空]|[a-h]|required",
    "(?:你|我)?的?(?:答案?|回答|作答)|请?选择(?:一项|一个)?|[单多]选题?|判断题|填空题|简答题",
    "respuesta|réponse|antwort|ответ|回答欄",
  ),
  numbered:
    /^(?:\(?\d{1,4}\s?[.、．):：](?!\d)|(?:question|q|problem|pregunta|frage|вопрос|問題?)\s?\d+|第\s?\d+\s?[题問问])/i,
  question: anywhere(
    "[?？¿؟]|か。|[吗呢]\\s*$|_{2,}|[(（]\\s*[)）]",
    "\\b(?:which|what|who|select|choose|pick|tick|rate|true or false)\\b",
    "[单多]选|判断|选择|选出|哪|下列|以下|選|고르|elige|seleccion|choisis|wähle|выбер",
  ),
  several: anywhere(
    "all that apply|(?:select|choose|pick|tick|check|mark) (?:all|every|each|two|three|[2-9]|one or more)",
    "more than one|multiple (?:answers|select)|多选|多项|不定项|多選|複数|すべて選",
  ),
  single: anywhere(
    "(?:select|choose|pick) (?:only )?one(?! or more)|single.choice|单选|单项|判断题|單選",
  ),
  arrange: anywhere(
    "\\b(?:drag|rank|reorder|arrange|sort)\\b|\\b(?:in|into) (?:the )?(?:\\w+ )?order\\b|拖|排序|排列|並べ",
  ),
  progress: whole(PROGRESS),
  status: whole(
    PROGRESS,
    "(?:partially )?(?:in)?correct|wrong|passed|failed|locked|回答(?:正确|错误)|正确|错误",
    "your answer (?:is|was) .{1,30}|(?:response|this field is|an answer is) required",
    "(?:marked out of|mark|marks|score|grade|points?|得分|成绩|分数|满分)[:： ]*[\\d.]+.{0,24}",
    "[\\d./ ]+ ?(?:points?|pts?|marks?|分)(?: possible)?(?: \\((?:un)?graded\\))?",
    "(?:time (?:left|remaining)|剩余时间|倒计时)[:： ]*[\\d:：分秒 ]*|\\d+:\\d\\d(?::\\d\\d)?",
    "(?:you have used )?\\d+ ?(?:of|/) ?\\d+ (?:attempts?|answered|completed?|done)|已(?:答|完成) ?\\d+.{0,8}",
  ),
  play: anywhere("^\\W*(?:play|watch)\\b|播放|再生|재생|reproducir|abspielen|^\\s*[▶►▷⏵]"),
  justPlay: new RegExp(
    "^[▶►▷⏵\\s]*(?:(?:play|watch)(?: (?:the )?(?:video|audio|lecture))?(?: \\(.\\))?|" +
      "(?:点击|开始)?播放(?:视频|音频)?|再生|재생|reproducir|abspielen|[▶►▷⏵]\\ufe0f?)$",
    "iu",
  ),
  /** Controls after which it is for the site to say where playing goes on. */
  resume: anywhere(
    "^\\W*(?:resume|continue|submit|check|yes|ok|okay|confirm)\\b|left off",
    "继续|繼續|续播|上次|提交|确[定认]|^是|続き|이어|reprendre|fortsetzen|continuar|продолжить",
  ),
  transcript: anywhere(
    "transcri(?:pt|pci|ção)|transkript|\\b(?:subtitles|captions)\\b|字幕|文稿|文字稿|逐字稿|文字起こし|자막",
  ),
  password: anywhere("passw(?:or)?d|\\bpwd\\b|密码|密碼|パスワード"),
  code: anywhere(
    "one.?time.?(?:code|pass)|\\b(?:t?otp|2fa|mfa)\\b|(?:verification|security|sms|authenticat\\w+).?code",
    "短信验证码|手机验证码|动态[码口]|校验码|验证码",
  ),
  card: anywhere("\\bcc-(?:number|csc|exp)|card.?(?:number|no\\b)|\\bcv[vc]2?\\b|卡号"),
  account: anywhere("user|login|e-?mail|account|phone|账号|帐号|用户名|学号|手机号"),
  scan: anywhere(
    "\\bscan|\\bQR|[扫掃][码碼描一]|二[维維][码碼]|确认登录|スキャン|스캔|escane|сканир",
  ),
  scanned: anywhere(
    "\\bscan(?:ned)? success|\\bscanned\\b.{0,30}\\b(?:confirm|approve)|[扫掃][码碼描]成功|(?:手机|在).{0,10}确认登录",
  ),
  login: anywhere(LOGIN),
  loginTitle: anywhere(
    `^(?:${LOGIN})(?:$| (?:to|with|by|via|using) | ?[-|_–—·])|(?:${LOGIN})(?:$| ?[-|_–—·] ?)`,
  ),
  /** Words that only tell of a login, or offer an app that has one. */
  notLogin: anywhere(
    "\\b(?:download|install|get (?:the|our)|how|why|what|example|fig(?:ure)?|lesson|chapter)\\b|[?？]",
    "下[载載]|安装|原理|流程|如何|怎[么样]|什么|示[例意]|[图第] ?[\\d一二三四五六七八九十]|登录[的是]",
  ),
  otherScan: anywhere(
    "\\b(?:follow|join|pay|share|contact|support)\\b|关注|加[入群]|支付|付款|分享|客服|签到",
  ),
  captcha: anywhere(
    "captcha|not a robot|(?:verify|confirm|prove) (?:that )?you(?: are|'re) (?:a )?human",
    "human verification|security challenge|图形验证码?|图片验证码|人机验证|滑块验证|滑动验证|拖动滑块|安全验证",
  ),
  letter: /^[(（[]?([A-Ha-h])(?:[)）\].、．:：]|\s|$)/,
  /** Signs of choice that a page draws with a character. */
  onGlyph: /[✓✔☑☒✅●◉⦿■◼🔘]|\[x\]/u,
  glyphs: /^(?:[✓✔☑☒✅●◉⦿■◼🔘☐○◯□◻⠿⋮☰≡\s]|\ufe0f|\[[x ]\])+|(?:[✓✔☑✅☐\s]|\ufe0f)+$/gu,
  caret: /[▾▼▿▽⌄˅∨⏷▴▲⌃]/gu,
  onState:
    /(?<!(?:un|in|de|not?)[-_]?)(?:selected|checked|chosen|picked|active|pressed)(?![a-z]|=(?:false|0|no|$))|[-_ =.](?:on|cur|current)$/i,
  passing: /hover|focus|ripple|wave|anim|transition|highlight|touch|visited|dirty/i,
  iconName:
    /(?:un|in|not[-_]?)?(?:complete[d]?|finish(?:ed)?|done|success|correct|wrong|passed|locked)|check(?:mark)?|tick/i,
};
