import { $, calm, fill, make, mood, surface } from "./dom.js";
import { Sparks } from "./sparks.js";
import { jingle } from "./sound.js";
import { say } from "./words.js";

const NOTICEABLE_MS = 15;
const ENOUGH_HITS = 10;
const MOST_LATENCY_MS = 300;
const RANKS = [
  [0.95, "S"],
  [0.85, "A"],
  [0.65, "B"],
  [0, "C"],
];

let calibrated = null;

export function showResult(result, state, prefer) {
  const { game, outcome } = result;
  const passed = outcome === "passed";
  const practice = result.occasion === "practice";
  const flawless = passed && game.best_combo === result.notes;
  const title = flawless ? "fullCombo" : passed || outcome === "failed" ? outcome : "stopped";
  mood(passed ? "happy" : "sad");
  $("result-title").textContent = say(title);
  $("rank").textContent = passed ? RANKS.find(([least]) => merit(result) >= least)[1] : "";
  $("reply").textContent = passed ? say("released") : result.reply;
  if (practice) $("reply").textContent = state.on ? say(passed ? "levelUp" : "tryAgain") : "";
  $("done").textContent = say(state.round ? "again" : "done");
  fill($("figures"), Object.entries(figures(game)).map(figure));
  offerCalibration(result, state.latency_ms, prefer);
  return "result";
}

function merit({ game, notes }) {
  if (game.kind === "quiz") return figures(game).correct / game.total;
  return (game.perfect + 0.7 * game.good) / notes;
}

function figures(game) {
  if (game?.kind === "rhythm") {
    return { perfect: game.perfect, good: game.good, miss: game.miss, bestCombo: game.best_combo };
  }
  const count = (wanted) => game.results.filter((right) => right === wanted).length;
  return game ? { correct: count(true), incorrect: count(false) } : {};
}

function figure([name, value]) {
  return make("div", { className: name }, make("dt", {}, say(name)), make("dd", {}, value));
}

function offerCalibration({ id, game }, latency, prefer) {
  const offset = game?.perfect + game?.good >= ENOUGH_HITS ? game.offset_ms : 0;
  $("calibrate").hidden = Math.abs(offset) < NOTICEABLE_MS || calibrated === id;
  $("calibrate").textContent = say(offset > 0 ? "late" : "early", Math.abs(offset));
  $("calibrate").onclick = () => {
    calibrated = id;
    prefer({ latency_ms: Math.max(-MOST_LATENCY_MS, Math.min(latency + offset, MOST_LATENCY_MS)) });
  };
}

export function celebrate({ outcome }) {
  jingle(outcome === "passed" ? "win" : "lose");
  if (outcome !== "passed" || calm.matches) return;
  const sparks = new Sparks();
  for (const colour of ["#4de8ff", "#ff6bb5", "#ffd95e", "#5ff2b0"]) {
    for (const x of [0.2, 0.8]) {
      const how = { colour, count: 22, speed: 620, size: 11, life: 2200 };
      sparks.burst(innerWidth * x, innerHeight * 0.35, how);
    }
  }
  requestAnimationFrame(function frame() {
    const { pen, width, height } = surface($("confetti"));
    pen.clearRect(0, 0, width, height);
    if (sparks.draw(pen)) requestAnimationFrame(frame);
  });
}
