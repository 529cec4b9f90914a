// The line to xuexi, and which screen is shown. Every verdict comes from the other end.
import { $ } from "./dom.js";
import * as menus from "./menus.js";
import { showQuiz } from "./quiz.js";
import { celebrate, showResult } from "./result.js";
import { Game } from "./rhythm.js";
import { jingle, setMuted, wake } from "./sound.js";
import { say, speak } from "./words.js";

const ENCORE_MS = 700; // the last note's burst is seen before the result
const LINGER_MS = 20000;
const RETRY_MS = 500;
const RETRIES = 60;

let socket;
let state = { on: false, language: navigator.language.startsWith("zh") ? "zh" : "en" };
let trouble = null;
let menu = "choose";
let game = null;
let ended = { id: null };
let announced, explained, celebrated, dismissed;

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}
const move = (message) => send({ ...message, round: state.round?.id });
const prefer = (changes) => send({ type: "prefer", changes });

function connect(retries) {
  socket = new WebSocket(new URL("socket", location.href.replace("http", "ws")));
  socket.onopen = () => {
    [trouble, retries] = [null, RETRIES];
    send({ type: "hello", language: navigator.language });
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "marks") return game?.mark(message);
    if (message.type === "replaced") {
      trouble = "replaced";
      return socket.close();
    }
    state = message;
    render();
  };
  socket.onclose = () => {
    trouble ??= "offline";
    state = { ...state, round: null, waiting: 0 };
    if (trouble === "offline" && retries) setTimeout(connect, RETRY_MS, retries - 1);
    render();
  };
}

function dismiss() {
  dismissed = state.result.id;
  send({ type: "seen", result: dismissed });
  state.result = null;
}

function render() {
  const { round, result } = state;
  if (result && result.id !== ended.id) ended = { id: result.id, at: Date.now() };
  speak(state.language);
  setMuted(state.muted);
  if (round && round.id !== announced) {
    [announced, menu] = [round.id, "choose"];
    // A result that has had its moment makes way.
    if (state.result?.id === ended.id && Date.now() - ended.at > LINGER_MS) dismiss();
    if (!state.result) jingle("call");
  }
  const screen = draw();
  document.body.dataset.screen = screen;
  for (const section of document.querySelectorAll("section"))
    section.hidden = section.id !== screen;
  document.title = round && !round.game ? say("calling") : `xuexi ${say("arcade")}`;
  drawHeader();
}

function drawHeader() {
  $("switch").ariaChecked = String(state.on);
  $("mute").textContent = say(state.muted ? "soundOff" : "soundOn");
  $("quit").hidden = !state.round || !!state.result;
  $("waiting").hidden = !state.waiting;
  $("waiting").textContent = say("waiting", state.waiting);
  $("offline").hidden = !trouble;
  $("offline").textContent = trouble ? say(trouble) : "";
  for (const id of ["switch", "mute", "language"]) $(id).hidden = !!trouble;
}

/** Fills in the screen that the state calls for, and gives its name. */
function draw() {
  const { round, result } = state;
  if (game && game.id !== round?.id) {
    game.finish(ENCORE_MS).then(() => {
      game = null;
      render();
    });
  }
  if (game) return "rhythm";
  if (result && result.id !== dismissed) return drawEnding(result);
  if (!round) return menus.showIdle(state.on && !trouble, trouble);
  if (round.game?.kind === "rhythm") {
    game = new Game(round.id, round.game, state.latency_ms, move);
    return "rhythm";
  }
  if (round.game) return showQuiz(round.id, round.game, move);
  if (menu === "subjects") return menus.showSubjects(round, move);
  return menu === "ready" ? menus.showReady(state.latency_ms) : menus.showChoice(round);
}

function drawEnding(result) {
  if (
    result.game?.why &&
    result.id !== explained &&
    ["passed", "failed"].includes(result.outcome)
  ) {
    return showQuiz(result.id, result.game, move, () => {
      explained = result.id;
      render();
    });
  }
  if (celebrated !== result.id) celebrate(result);
  celebrated = result.id;
  return showResult(result, state, prefer);
}

function open(name) {
  menu = name;
  jingle("tap");
  render();
}

$("pick-rhythm").onclick = () => open("ready");
$("pick-quiz").onclick = () => open("subjects");
for (const back of document.querySelectorAll(".back")) back.onclick = () => open("choose");
$("start").onclick = () => move({ type: "rhythm" });
$("quit").onclick = () => move({ type: "quit" });
$("switch").onclick = $("turn-on").onclick = () => send({ type: "switch", on: !state.on });
$("mute").onclick = () => prefer({ muted: !state.muted });
$("language").onclick = () => prefer({ language: state.language === "zh" ? "en" : "zh" });
$("latency").oninput = () => menus.showReady($("latency").valueAsNumber);
$("latency").onchange = () => prefer({ latency_ms: $("latency").valueAsNumber });
$("done").onclick = () => {
  dismiss();
  render();
};

// A button's `data-key` names the keys that press it. Enter and Space on a button keep their use.
addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.code.replace(/^(Digit|Numpad)/, "");
  const usable = (button) => button?.offsetParent && !button.disabled;
  const focused = document.activeElement.closest("button:focus-visible");
  if (["Enter", "Space"].includes(key) && usable(focused)) return;
  const target = [...document.querySelectorAll("[data-key]")].find(
    (button) => usable(button) && button.dataset.key.split(" ").includes(key),
  );
  if (!target) return;
  event.preventDefault();
  target.click();
});
// A button that was clicked must not take the next Enter or Space: it might be the switch.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
for (const gesture of ["keydown", "pointerdown"]) addEventListener(gesture, wake, true);

connect(RETRIES);
