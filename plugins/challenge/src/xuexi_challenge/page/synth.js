// The instruments, made of oscillators and noise. There are no sound files.
const VOLUME = 0.6;

const hertz = (pitch) => 440 * 2 ** ((pitch - 69) / 12);

// `cut` is a filter's kind and frequency. A voice with `decay` dies away by itself.
const VOICES = {
  kick: [{ wave: "sine", level: 0.8, decay: 0.24, sweep: [170, 45] }],
  snare: [
    { level: 0.3, decay: 0.17, cut: ["highpass", 1400] },
    { wave: "triangle", level: 0.25, decay: 0.1, sweep: [240, 160] },
  ],
  hat: [{ level: 0.06, cut: ["highpass", 8000] }],
  crash: [{ level: 0.16, decay: 1.4, cut: ["highpass", 5000] }],
  bass: [{ wave: "sawtooth", level: 0.2, cut: ["lowpass", 620] }],
  pad: [-9, 9].map((detune) => ({
    wave: "sawtooth",
    level: 0.022,
    detune,
    cut: ["lowpass", 1500],
  })),
  sparkle: [{ wave: "triangle", level: 0.07, decay: 0.2, echo: true }],
  lead: [
    { wave: "square", level: 0.1, cut: ["lowpass", 3400], echo: true },
    { wave: "sawtooth", level: 0.06, detune: 8, cut: ["lowpass", 4800] },
  ],
  bell: [
    { wave: "triangle", level: 0.3, decay: 0.45, echo: true },
    { wave: "sine", level: 0.08, decay: 0.25, detune: 1200 },
  ],
  clap: [{ level: 0.5, decay: 0.07, cut: ["bandpass", 2600] }],
  tick: [{ level: 0.16, decay: 0.12, cut: ["highpass", 9000] }],
  thud: [{ wave: "triangle", level: 0.3, decay: 0.16, sweep: [150, 70] }],
};

export class Synth {
  #audio;
  #echo;
  #noise;

  constructor(audio, destination) {
    this.#audio = audio;
    this.output = new GainNode(audio);
    this.output.connect(destination);
    this.#echo = new DelayNode(audio, { delayTime: 0.21 });
    const fainter = this.#echo.connect(new GainNode(audio, { gain: 0.27 }));
    fainter.connect(this.#echo);
    fainter.connect(this.output);
    this.#noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    this.#noise.getChannelData(0).forEach((_, n, data) => (data[n] = Math.random() * 2 - 1));
  }

  /** `start` is in the audio clock's seconds. */
  play({ voice, pitch, length = 0 }, start) {
    for (const part of VOICES[voice]) {
      const end = start + (part.decay ?? length / 1000 + 0.04);
      const source = this.#source(part, pitch, start);
      const envelope = new GainNode(this.#audio, { gain: 0 });
      envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(part.level, start + 0.003);
      if (!part.decay) envelope.gain.linearRampToValueAtTime(part.level * 0.6, end - 0.04);
      envelope.gain.exponentialRampToValueAtTime(0.001, end);
      const [type, frequency] = part.cut ?? [];
      const filter = type && new BiquadFilterNode(this.#audio, { type, frequency });
      (filter ? source.connect(filter) : source).connect(envelope).connect(this.output);
      if (part.echo) envelope.connect(this.#echo);
      source.onended = () => envelope.disconnect();
      source.start(start);
      source.stop(end);
    }
  }

  #source({ wave, sweep, detune = 0 }, pitch, start) {
    if (!wave) return new AudioBufferSourceNode(this.#audio, { buffer: this.#noise, loop: true });
    const frequency = sweep?.[0] ?? hertz(pitch);
    const source = new OscillatorNode(this.#audio, { type: wave, frequency, detune });
    if (sweep) source.frequency.setTargetAtTime(sweep[1], start, 0.03);
    return source;
  }
}

/** The last stage before the speakers: it evens the level, and its gain is the mute button. */
export function masterOf(audio) {
  const input = new DynamicsCompressorNode(audio, { threshold: -12, knee: 12, ratio: 6 });
  const volume = new GainNode(audio, { gain: VOLUME });
  input.connect(volume).connect(audio.destination);
  return { input, mute: (muted) => (volume.gain.value = muted ? 0 : VOLUME) };
}
