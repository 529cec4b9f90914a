// Draws the lanes, the notes and what becomes of them.
import { calm, surface } from "./dom.js";
import { drawScenery } from "./scenery.js";
import { Sparks } from "./sparks.js";

const LANE_Y = [0.47, 0.69];
const RING_X = 0.24;
const BEATS_AHEAD = 4.5;
const COLOURS = ["#4de8ff", "#ff6bb5"];
const GOLD = "#ffd95e";
const GRADES = { perfect: GOLD, good: "#5ff2b0", miss: "#ff7a8a" };
const FLASH_MS = 420;

export class Stage {
  hot = false;
  #canvas;
  #notes;
  #beatMs;
  #flashes = [];
  #sparks = new Sparks();
  #pen;
  #ring = 0;
  #ys = [0, 0];
  #radius = 0;

  constructor(canvas, { notes, bpm }) {
    this.#canvas = canvas;
    this.#beatMs = 60000 / bpm;
    const inChord = (note, n) => [notes[n - 1]?.at, notes[n + 1]?.at].includes(note.at);
    this.#notes = notes.map((note, n) => ({ ...note, chord: inChord(note, n), fate: "coming" }));
  }

  mark({ kind, grade, lane, note }) {
    if (kind !== "stray") {
      this.#notes[note].fate = grade === "miss" ? "missed" : kind === "head" ? "held" : "hit";
    }
    this.#flashes[lane] = { grade, born: performance.now() };
    if (grade === "miss" || calm.matches) return;
    for (const colour of [GRADES[grade], COLOURS[lane]]) {
      const how = { colour, count: grade === "perfect" ? 10 : 5, speed: 480, size: 9, life: 520 };
      this.#sparks.burst(this.#ring, this.#ys[lane], how);
    }
  }

  draw(now, pressed) {
    const canvas = surface(this.#canvas);
    const { pen, width, height } = canvas;
    const beats = now / this.#beatMs;
    const pulse = calm.matches ? 0 : (1 - (beats - Math.floor(beats))) ** 3;
    this.#pen = pen;
    this.#ring = width * RING_X;
    this.#ys = LANE_Y.map((y) => y * height);
    this.#radius = Math.min(height * 0.042, width * 0.034);
    const xOf = (at) =>
      this.#ring + ((at - now) / this.#beatMs / BEATS_AHEAD) * (width - this.#ring);

    drawScenery(canvas, calm.matches ? 0 : beats, pulse, this.hot);
    for (const lane of [0, 1]) this.#lane(lane, width, beats, xOf, pressed[lane], pulse);
    const seen = this.#notes.filter(
      (note) => note.fate !== "hit" && xOf(note.until) > -60 && xOf(note.at) < width + 60,
    );
    for (const note of seen) if (note.chord && note.fate === "coming") this.#tie(xOf(note.at));
    for (const note of seen.reverse()) this.#note(note, xOf);
    this.#sparks.draw(pen);
    this.#flashes.forEach((flash, lane) => this.#flash(flash, lane));
    pen.fillStyle = GOLD;
    pen.fillRect(0, 0, (width * Math.max(now, 0)) / this.#notes.at(-1).until, 4);
  }

  #disc(x, y, radius, fill, stroke, thickness = 4) {
    const pen = this.#pen;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: fill ?? "#0000", strokeStyle: stroke ?? "#0000" });
    pen.lineWidth = thickness;
    pen.fill();
    pen.stroke();
  }

  #lane(lane, width, beats, xOf, pressed, pulse) {
    const [pen, y, colour, half] = [this.#pen, this.#ys[lane], COLOURS[lane], this.#radius * 1.9];
    pen.fillStyle = "#0d0626c8";
    pen.fillRect(0, y - half, width, 2 * half);
    if (pressed) {
      const beam = pen.createLinearGradient(0, 0, width * 0.7, 0);
      [
        ["00", 0],
        ["55", RING_X / 0.7],
        ["00", 1],
      ].forEach(([alpha, at]) => beam.addColorStop(at, colour + alpha));
      pen.fillStyle = beam;
      pen.fillRect(0, y - half, width, 2 * half);
    }
    pen.fillStyle = `${colour}aa`;
    for (const edge of [y - half, y + half]) pen.fillRect(0, edge - 1, width, 2);
    for (let beat = Math.ceil(beats); beat < beats + BEATS_AHEAD; beat++) {
      pen.fillStyle = beat % 4 ? "#ffffff14" : "#ffffff38";
      pen.fillRect(xOf(beat * this.#beatMs) - 1, y - half, 2, 2 * half);
    }
    const radius = this.#radius * (pressed ? 1.1 : 1.25 + 0.07 * pulse);
    this.#disc(this.#ring, y, radius + 5, null, `${colour}40`, 8);
    this.#disc(this.#ring, y, radius, colour + (pressed ? "90" : "18"), pressed ? "#fff" : colour);
  }

  #tie(x) {
    this.#pen.fillStyle = `${GOLD}70`;
    this.#pen.fillRect(x - 5, this.#ys[0], 10, this.#ys[1] - this.#ys[0]);
  }

  #note({ lane, at, until, chord, fate }, xOf) {
    const [pen, y, radius] = [this.#pen, this.#ys[lane], this.#radius];
    const colour = fate === "missed" ? "#6d6390" : chord ? GOLD : COLOURS[lane];
    const x = fate === "held" ? this.#ring : xOf(at);
    pen.globalAlpha = fate === "missed" ? 0.45 : 1;
    if (until > at) {
      const tail = Math.max(xOf(until), x);
      pen.fillStyle = colour + (fate === "held" ? "ee" : "88");
      pen.fillRect(x, y - radius * 0.55, tail - x, radius * 1.1);
      this.#disc(tail, y, radius * 0.6, colour, "#fff", 3);
    }
    this.#disc(x, y, radius * 1.35, `${colour}30`);
    this.#disc(x, y, radius, colour, "#fff");
    this.#arrow(x, y, radius * 0.36, lane ? 1 : -1);
    pen.globalAlpha = 1;
    if (fate === "held" && !calm.matches) {
      this.#sparks.burst(x, y, { colour: "#fff", count: 1, speed: 420, size: 6, life: 320 });
    }
  }

  #arrow(x, y, size, way) {
    const pen = this.#pen;
    Object.assign(pen, { strokeStyle: "#24134d", lineWidth: size * 0.6 });
    Object.assign(pen, { lineCap: "round", lineJoin: "round" });
    pen.beginPath();
    pen.moveTo(x - size, y - way * size * 0.45);
    pen.lineTo(x, y + way * size * 0.55);
    pen.lineTo(x + size, y - way * size * 0.45);
    pen.stroke();
  }

  #flash({ grade, born }, lane) {
    const age = (performance.now() - born) / FLASH_MS;
    if (age > 1) return;
    const [pen, y, radius] = [this.#pen, this.#ys[lane], this.#radius];
    pen.globalAlpha = 1 - age;
    if (grade !== "miss") {
      this.#disc(
        this.#ring,
        y,
        radius * (1.3 + 1.8 * Math.sqrt(age)),
        null,
        GRADES[grade],
        7 * (1 - age),
      );
    }
    pen.globalAlpha = Math.min(1, 3 * (1 - age));
    pen.font = `italic 900 ${radius * (1 + 0.4 * Math.max(1 - 5 * age, 0))}px system-ui, sans-serif`;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(pen, { strokeStyle: "#120a2e", lineWidth: 7, fillStyle: GRADES[grade] });
    const place = [grade.toUpperCase(), this.#ring, y - radius * (2.3 + 0.6 * age)];
    pen.strokeText(...place);
    pen.fillText(...place);
    pen.globalAlpha = 1;
  }
}
