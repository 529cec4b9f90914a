// Everything that the page says, in English and Chinese.
const WORDS = {
  arcade: ["arcade", "街机厅"],
  otherLanguage: ["中文", "English"],
  soundOn: ["♪ Sound on", "♪ 声音开"],
  soundOff: ["Muted", "已静音"],
  switch: ["Challenge", "挑战"],
  quit: ["Give up", "放弃"],
  waiting: ["{0} more waiting", "还有 {0} 个在排队"],
  offline: [
    "xuexi is no longer connected. You can close this page.",
    "xuexi 已断开，可以关闭此页。",
  ],
  replaced: ["The game has moved to another window.", "游戏已转到另一个窗口。"],
  calling: ["● Your turn!", "● 轮到你了！"],
  offTitle: ["The challenge is off", "挑战未开启"],
  offText: [
    "Switch it on, and the agent works only after you win a game.",
    "开启后，你赢一局，智能体才会继续干活。",
  ],
  onTitle: ["Ready when you are", "随时奉陪"],
  onText: [
    "Keep this page open. I'll call you when the agent wants to go on.",
    "请留着这个页面，智能体要继续时我会叫你。",
  ],
  turnOn: ["Switch it on", "开启挑战"],
  task: ["Beat me, and I'll get to work!", "赢了我，我就开工！"],
  more: ["This job is growing. One more round!", "活儿变多了，再来一局！"],
  practice: ["Fancy a round?", "来一局吗？"],
  noStakes: [
    "Practice: nothing is at stake, and each win makes it harder.",
    "练习模式：输了也没关系，每赢一局就更难一点。",
  ],
  level: ["Level {0}", "难度 {0}"],
  rhythm: ["Rhythm game", "玩音游"],
  chartFacts: ["{0} BPM · {1} notes · {2} s", "{0} BPM · {1} 个音符 · {2} 秒"],
  quiz: ["Quiz", "做题"],
  quizRules: ["3 questions · get 2 right", "三道题 · 答对两道过关"],
  howToPlay: ["Hit the notes as they reach the rings", "音符到达圆环时按下"],
  upperLane: ["Upper lane", "上轨"],
  lowerLane: ["Lower lane", "下轨"],
  chord: ["Both lanes at once", "双押：两轨同时按"],
  hold: ["Hold to the end", "长按：按到尾再松开"],
  rhythmRules: [
    "You may miss one note in five. Clicking or touching a lane works too.",
    "漏掉不超过 20% 即可过关。也可以用鼠标或手指点按轨道。",
  ],
  latency: ["Latency", "延迟补偿"],
  back: ["← Back", "← 返回"],
  start: ["Start (Space)", "开始（空格）"],
  go: ["GO!", "开始！"],
  combo: ["COMBO", "连击"],
  spare: ["Misses to spare: {0}", "还可以漏 {0} 个"],
  spent: ["Too many misses", "漏得太多了"],
  unfocused: ["Click here, so that the game gets your keys", "点一下这里，游戏才能收到按键"],
  pickSubject: ["Pick a subject", "选一个科目"],
  due: ["Due for review ({0})", "待复习（{0}）"],
  progress: ["Question {0} of {1}", "第 {0} 题，共 {1} 题"],
  several: [" · choose all that apply", " · 多选"],
  lives: ["Lives: {0}", "剩余机会：{0}"],
  right: ["Right!", "答对了！"],
  wrong: ["Not quite.", "答错了。"],
  answer: ["Answer", "提交"],
  next: ["Next question", "下一题"],
  seeResult: ["See the result", "查看结果"],
  passed: ["Cleared!", "过关！"],
  fullCombo: ["Full combo!", "全连！"],
  failed: ["Game over", "挑战失败"],
  stopped: ["Stopped", "已停止"],
  released: ["A deal's a deal. I'm on it!", "愿赌服输，这就去干活！"],
  levelUp: ["Nicely played. On to the next level!", "漂亮！下一关见。"],
  tryAgain: ["No harm done. Have another go!", "没关系，再来一次！"],
  perfect: ["Perfect", "完美"],
  good: ["Good", "不错"],
  miss: ["Missed", "漏掉"],
  bestCombo: ["Best combo", "最高连击"],
  correct: ["Right", "答对"],
  incorrect: ["Wrong", "答错"],
  late: ["You hit {0} ms late: adjust the latency", "平均晚了 {0} 毫秒：自动校准"],
  early: ["You hit {0} ms early: adjust the latency", "平均早了 {0} 毫秒：自动校准"],
  again: ["Next round", "再来一局"],
  done: ["OK", "好的"],
};

export let language = "en";

export function say(name, ...values) {
  return WORDS[name][language === "zh" ? 1 : 0].replace(/\{(\d)\}/g, (_, n) => values[n]);
}

export function speak(chosen) {
  language = chosen;
  document.documentElement.lang = chosen === "zh" ? "zh-CN" : "en";
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = say(node.dataset.word);
  }
}
