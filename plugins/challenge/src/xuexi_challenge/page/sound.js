// Playing sounds now, and a song in time with the page's clock.
import { masterOf, Synth } from "./synth.js";

const AHEAD_MS = 400;
const JINGLES = {
  tap: [84],
  call: [76, 79, 84],
  right: [79, 84, 88],
  wrong: [63, 58],
  win: [72, 76, 79, 84, 79, 84, 88, 91],
  lose: [67, 63, 62, 55],
};

let audio, master, effects;
let muted = false;

/** Browsers allow sound only after a key or a click. */
export function wake() {
  if (!audio) {
    audio = new AudioContext({ latencyHint: "interactive" });
    master = masterOf(audio);
    effects = new Synth(audio, master.input);
    master.mute(muted);
  }
  audio.resume();
}

export function setMuted(wanted) {
  muted = wanted;
  master?.mute(muted);
}

export function jingle(name) {
  JINGLES[name].forEach((pitch, n) => {
    effects?.play({ voice: "bell", pitch }, audio.currentTime + n * 0.095);
  });
}

export function hitSound(grade) {
  const voices = { perfect: ["clap", "tick"], good: ["clap"], miss: ["thud"] }[grade];
  for (const voice of voices) effects?.play({ voice }, audio.currentTime);
}

/** Plays so that the song's time 0 leaves the speakers at `firstBeat`. Gives a way to stop it. */
export function perform(song, firstBeat) {
  let band;
  let next = 0;
  const timer = setInterval(() => {
    const { contextTime, performanceTime } = audio?.getOutputTimestamp() ?? {};
    if (audio?.state !== "running" || !performanceTime) return;
    band ??= new Synth(audio, master.input);
    for (; song[next]?.at < performance.now() - firstBeat + AHEAD_MS; next++) {
      const start = contextTime + (firstBeat + song[next].at - performanceTime) / 1000;
      if (start >= audio.currentTime) band.play(song[next], start);
    }
  }, 50);
  return () => {
    clearInterval(timer);
    band?.output.gain.setTargetAtTime(0, audio.currentTime + 0.2, 0.15);
    setTimeout(() => band?.output.disconnect(), 2000);
  };
}
