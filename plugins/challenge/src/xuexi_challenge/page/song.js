// Writes the music for a chart. The tune is the chart itself: each note on the screen is heard.
export const COUNT_IN_BEATS = 4;

// Four chords each, as degrees of a major scale counted from 0.
const PROGRESSIONS = [
  [5, 3, 0, 4],
  [3, 4, 2, 5],
  [0, 4, 5, 3],
  [5, 4, 3, 4],
];
const SCALE = [0, 2, 4, 5, 7, 9, 11];
// Which of the chord's tones the tune takes on each eighth of a bar, going up from its lane's floor.
const CONTOURS = [
  [0, 1, 1, 2, 2, 1, 0, 1],
  [2, 1, 0, 1, 2, 2, 1, 0],
  [1, 0, 1, 2, 1, 0, 2, 1],
];
const LANE_FLOORS = [12, 2];

/** Sounds `{at, voice, pitch, length}` in order of time, in milliseconds and MIDI pitches. */
export function compose({ seed, bpm, notes }) {
  const step = 30000 / bpm;
  const key = 57 + (seed % 7);
  const progression = PROGRESSIONS[(seed >> 3) % PROGRESSIONS.length];
  const chordOf = (bar) => [0, 2, 4].map((third) => SCALE[(progression[bar % 4] + third) % 7]);
  const sounds = [];
  const add = (when, voice, pitch, steps = 1) =>
    sounds.push({ at: when * step, voice, pitch: key + pitch, length: steps * step });

  for (let beat = COUNT_IN_BEATS; beat > 0; beat--) add(-2 * beat, "bell", beat > 1 ? 12 : 24);
  const bars = Math.floor(notes.at(-1).until / step / 8) + 1;
  for (let bar = 0; bar < bars; bar++) {
    accompany(bar, chordOf(bar), (offset, ...sound) => add(bar * 8 + offset, ...sound));
  }
  for (const { lane, at, until } of notes) {
    const when = Math.round(at / step);
    const bar = Math.floor(when / 8);
    const contour = CONTOURS[((seed >> 6) + Math.floor((bar + 3) / 4)) % CONTOURS.length];
    const pitch = above(LANE_FLOORS[lane], chordOf(bar))[contour[when % 8]];
    add(when, "lead", pitch, Math.max((until - at) / step, 0.9));
  }
  return sounds.sort((a, b) => a.at - b.at);
}

/** A chord's tones in the octave that begins at `floor`, lowest first. */
function above(floor, chord) {
  return chord.map((tone) => floor + ((tone - floor + 24) % 12)).sort((a, b) => a - b);
}

/** One bar of the band. After the opening bar, verses and choruses of eight bars take turns. */
function accompany(bar, chord, add) {
  const place = (bar + 15) % 16;
  const chorus = bar > 0 && place >= 8;
  const roll = place % 8 === 7;
  if (bar === 0 || place % 8 === 0) add(0, "crash", 0);
  for (const tone of above(-5, chord)) add(0, "pad", tone, 8);
  for (let step = 0; step < 8; step++) {
    const offBeat = step % 2 === 1;
    if (chorus ? !offBeat : step % 4 === 0) add(step, "kick", 0);
    if (step % 4 === 2 || (roll && step > 3)) add(step, "snare", 0);
    if (roll && step > 5) add(step + 0.5, "snare", 0);
    add(step, "hat", 0, offBeat && chorus ? 0.7 : 0.2);
    add(step, "bass", chord[0] - (offBeat ? 12 : 24), 0.8);
    if (chorus) add(step + 0.5, "sparkle", above(22, chord)[step % 3], 0.5);
  }
}
