import { $, fill, make, mood } from "./dom.js";
import { jingle } from "./sound.js";
import { language, say } from "./words.js";

const LIVES = 2;

let current = null;
let picked = new Set();
let sounded = null;

/** `finish` is given for the question that ended the quiz. */
export function showQuiz(id, quiz, move, finish) {
  const { number, results, multi, answer } = quiz;
  if (current !== `${id} ${number}`) [current, picked] = [`${id} ${number}`, new Set()];
  const submit = () => move({ type: "answer", number, chosen: [...picked] });
  const pick = (n) => {
    if (!picked.delete(n) || !multi) picked = new Set(multi ? [...picked, n] : [n]);
    if (!multi) return submit();
    $("options").children[n].ariaPressed = String(picked.has(n));
    $("next").disabled = !picked.size;
  };

  showStatus(quiz);
  $("ask").textContent = quiz.ask[language];
  fill(
    $("options"),
    quiz.options[language].map((text, n) => option(quiz, text, n, pick)),
  );
  $("why").hidden = !answer;
  $("next").hidden = !answer && !multi;
  $("next").disabled = !answer && !picked.size;
  $("next").textContent = say(finish ? "seeResult" : answer ? "next" : "answer");
  $("next").onclick = finish ?? (answer ? () => move({ type: "next", number }) : submit);
  if (answer) explain(quiz, results[number] ? "right" : "wrong");
  else mood("eager");
  return "quiz";
}

function showStatus({ number, total, results, multi }) {
  const step = (_, n) => {
    const done = results[n] ? "right" : "wrong";
    return make("i", { className: n < results.length ? done : n === number ? "now" : "" });
  };
  const lives = LIVES - results.filter((right) => !right).length;
  fill($("steps"), Array.from({ length: total }, step));
  $("progress").textContent = say("progress", number + 1, total) + (multi ? say("several") : "");
  $("hearts").textContent = "♥\ufe0e".repeat(lives) + "♡".repeat(LIVES - lives);
  $("hearts").title = say("lives", lives);
}

function option({ answer, chosen, multi }, text, n, pick) {
  const className = answer?.includes(n) ? "right" : chosen?.includes(n) ? "wrong" : "";
  const badge = make("kbd", {}, { right: "✓", wrong: "✕" }[className] ?? n + 1);
  const properties = { className, disabled: !!answer, onclick: () => pick(n) };
  const button = make("button", properties, badge, make("span", {}, text));
  if (multi && !answer) button.ariaPressed = String(picked.has(n));
  button.dataset.key = n + 1;
  return button;
}

function explain(quiz, verdict) {
  mood(verdict === "right" ? "happy" : "sad");
  $("why").className = verdict;
  $("verdict").textContent = say(verdict);
  $("because").textContent = quiz.why[language];
  $("source").textContent = quiz.source;
  if (sounded === current) return;
  sounded = current;
  jingle(verdict);
  $("next").scrollIntoView({ block: "nearest" });
}
