// One rhythm game. It reports when keys go down and up, and shows the marks that come back.
import { $, calm, mood } from "./dom.js";
import { compose, COUNT_IN_BEATS } from "./song.js";
import { hitSound, perform } from "./sound.js";
import { Stage } from "./stage.js";
import { say } from "./words.js";

const KEYS = { KeyD: "d", KeyJ: "j", KeyF: "f", KeyK: "k" };
const PADS = ["upper", "lower"];
const LANES = [
  ["d", "j", "upper"],
  ["f", "k", "lower"],
];
const LEAD_IN_BEATS = 8;
const HOT_COMBO = 30;

export class Game {
  #down = new Set();
  #listening = new AbortController();
  #beatMs;
  #firstBeat;
  #latency;
  #move;
  #stage;
  #stopMusic;
  #frame;
  #finished;

  /** `view.now` is set if the game began before this page was loaded. */
  constructor(id, view, latency, move) {
    this.id = id;
    this.#latency = latency;
    this.#move = move;
    this.#beatMs = 60000 / view.chart.bpm;
    const song = compose(view.chart);
    const at = view.now ?? -LEAD_IN_BEATS * this.#beatMs;
    this.#firstBeat = performance.now() - at - latency;
    move({ type: "start", at });
    performance.mark("first-beat", { detail: this.#firstBeat });
    this.#stage = new Stage($("stage"), view.chart);
    this.#stopMusic = perform(song, this.#firstBeat);
    mood("eager");
    $("cat").style.setProperty("--beat", `${this.#beatMs}ms`);
    document.activeElement.blur();
    this.#listen();
    this.#showTally(view);
    this.#frame = requestAnimationFrame(this.#draw);
  }

  mark({ marks, tally }) {
    for (const mark of marks) this.#stage.mark(mark);
    const { grade, kind } = marks.at(-1);
    if (kind !== "stray") hitSound(grade);
    mood(grade === "miss" ? "sad" : tally.combo >= 10 ? "happy" : "eager");
    this.#showTally(tally);
    if (!calm.matches) $("combo-count").animate({ scale: [1.25, 1] }, 130);
  }

  /** Takes no more input, and resolves once the stage has played on for a moment. */
  finish(encoreMs) {
    this.#listening.abort();
    this.#stopMusic();
    return (this.#finished ??= new Promise((resolve) => setTimeout(resolve, encoreMs)).then(() => {
      cancelAnimationFrame(this.#frame);
      $("cat").style.removeProperty("--beat");
    }));
  }

  #listen() {
    const { signal } = this.#listening;
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
    for (const type of ["keydown", "keyup"]) {
      on(window, type, (event) => {
        const down = type === "keydown";
        if (!KEYS[event.code] || (down && (event.ctrlKey || event.metaKey))) return;
        event.preventDefault();
        if (!event.repeat) this.#change(KEYS[event.code], down, event);
      });
    }
    for (const name of PADS) {
      on($(name), "pointerdown", (event) => {
        $(name).setPointerCapture(event.pointerId);
        this.#change(name, true, event);
      });
      for (const type of ["pointerup", "pointercancel"]) {
        on($(name), type, (event) => this.#change(name, false, event));
      }
      on($(name), "contextmenu", (event) => event.preventDefault());
    }
    on(window, "blur", (event) => this.#down.forEach((key) => this.#change(key, false, event)));
  }

  #change(key, down, event) {
    if (this.#down.has(key) === down) return;
    this.#down[down ? "add" : "delete"](key);
    this.#move({ type: "key", key, down, at: event.timeStamp - this.#firstBeat - this.#latency });
    const [upper, lower] = this.#pressed();
    if (down) $("cat").dataset.lane = upper && lower ? "both" : upper ? 0 : 1;
  }

  #pressed() {
    return LANES.map((keys) => keys.some((key) => this.#down.has(key)));
  }

  #showTally({ combo, miss, spare }) {
    $("combo").hidden = combo < 2;
    $("combo").classList.toggle("hot", combo >= HOT_COMBO);
    $("combo-count").textContent = combo;
    $("life").style.setProperty("--left", Math.max(spare + 1 - miss, 0) / (spare + 1));
    $("life-text").textContent = miss > spare ? say("spent") : say("spare", spare - miss);
    this.#stage.hot = combo >= HOT_COMBO;
  }

  #draw = () => {
    const now = performance.now() - this.#firstBeat;
    const pressed = this.#pressed();
    const toGo = Math.ceil(-now / this.#beatMs);
    const count = toGo < 1 || toGo > COUNT_IN_BEATS ? "" : String(toGo - 1 || say("go"));
    if ($("count-in").textContent !== count) $("count-in").textContent = count;
    $("unfocused").hidden = document.hasFocus();
    PADS.forEach((name, lane) => $(name).classList.toggle("down", pressed[lane]));
    this.#stage.draw(now, pressed);
    this.#frame = requestAnimationFrame(this.#draw);
  };
}
