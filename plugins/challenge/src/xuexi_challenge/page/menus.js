// The screens before a game. Each function fills one in and gives its name.
import { $, fill, make, mood } from "./dom.js";
import { language, say } from "./words.js";

const LEVELS = 10;

export function showIdle(on, trouble) {
  mood(on ? "eager" : "asleep");
  $("idle-title").textContent = trouble ? "" : say(on ? "onTitle" : "offTitle");
  $("idle-text").textContent = trouble ? "" : say(on ? "onText" : "offText");
  $("turn-on").hidden = on || !!trouble;
  return "idle";
}

export function showChoice(round) {
  const level = Math.min(Math.floor(round.difficulty * LEVELS + 1e-6) + 1, LEVELS);
  mood("eager");
  $("choose-title").textContent = say(round.occasion);
  $("request").textContent = round.request ? `“${round.request}”` : "";
  if (round.occasion === "practice") $("request").textContent = say("noStakes");
  $("level").textContent = say("level", level);
  const pip = (_, n) => make("i", { className: n < level ? "lit" : "" });
  fill($("pips"), Array.from({ length: LEVELS }, pip));
  $("chart-facts").textContent = say("chartFacts", round.bpm, round.notes, round.seconds);
  return "choose";
}

export function showReady(latency) {
  $("latency").value = latency;
  $("latency-shown").textContent = `${latency > 0 ? "+" : ""}${latency} ms`;
  return "ready";
}

export function showSubjects(round, move) {
  const tile = ({ id, due, title, icon }, n) => {
    const name = due ? say("due", due) : (title[language] ?? Object.values(title)[0] ?? id);
    const onclick = () => move({ type: "quiz", subject: id });
    const button = make("button", { onclick }, make("i", { ariaHidden: true }, icon ?? "↻"), name);
    button.dataset.key = n + 1;
    return button;
  };
  fill($("tiles"), round.subjects.map(tile));
  return "subjects";
}
