/** The board's sounds, made from noise and sine waves, so that there is nothing to download. */

/** @type {AudioContext | null} */
let context = null;
/** @type {AudioBuffer | null} */
let noise = null;

function open() {
  if (context) return;
  context = new AudioContext();
  noise = context.createBuffer(1, context.sampleRate / 4, context.sampleRate);
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
    0,
  );
}

/**
 * Browsers let sound start only after a gesture. Opening the device takes longer than a frame, so
 * that waits.
 */
function wake() {
  if (!context) setTimeout(open, 200);
  else if (context.state !== "running") context.resume().catch(() => {});
}

/** Gets ready to make sounds, as soon as the browser allows it. */
export function prepareSound() {
  if (!("AudioContext" in window)) return;
  for (const type of ["click", "keydown"]) document.addEventListener(type, wake);
  if (navigator.userActivation?.hasBeenActive) wake();
}

/**
 * A gain that dies away.
 * @param {AudioContext} audio
 * @param {number} start
 * @param {number} level
 * @param {number} length
 */
function fading(audio, start, level, length) {
  const gain = audio.createGain();
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(level, start + 0.002);
  gain.gain.exponentialRampToValueAtTime(0.0005, start + length);
  gain.connect(audio.destination);
  return gain;
}

/**
 * @param {AudioContext} audio
 * @param {number} start
 * @param {number} frequency
 * @param {number} level
 * @param {number} length
 */
function tone(audio, start, frequency, level, length) {
  const wave = new OscillatorNode(audio, { frequency });
  wave.connect(fading(audio, start, level, length));
  wave.start(start);
  wave.stop(start + length);
}

/**
 * Something hard on wood: a click with a short body.
 * @param {AudioContext} audio
 * @param {number} start
 * @param {number} pitch
 * @param {number} level
 */
function knock(audio, start, pitch, level) {
  const frequency = pitch * (0.93 + Math.random() * 0.14);
  const burst = new AudioBufferSourceNode(audio, { buffer: noise });
  burst
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2.5 }))
    .connect(fading(audio, start, level, 0.05));
  burst.start(start, Math.random() * 0.15, 0.06);
  tone(audio, start, frequency / 6, level * 0.3, 0.07);
}

/** @param {number[]} notes @returns {(audio: AudioContext, start: number) => void} */
const chime = (notes) => (audio, start) =>
  notes.forEach((note, index) => tone(audio, start + index * 0.12, note, 0.11, 0.6));

/**
 * @param {[after: number, pitch: number, level: number][]} blows
 * @returns {(audio: AudioContext, start: number) => void}
 */
const knocks = (blows) => (audio, start) =>
  blows.forEach(([after, pitch, level]) => knock(audio, start + after, pitch, level));

const SOUNDS = {
  move: knocks([[0, 1500, 0.7]]),
  hit: knocks([
    [0, 2600, 0.9],
    [0.11, 950, 0.8],
  ]),
  off: knocks([
    [0, 2300, 0.5],
    [0.04, 2000, 0.3],
  ]),
  dice: knocks([
    [0, 3000, 0.4],
    [0.06, 2400, 0.5],
    [0.14, 3300, 0.35],
    [0.19, 2700, 0.35],
    [0.26, 3100, 0.2],
    [0.3, 2500, 0.12],
  ]),
  cube: knocks([
    [0, 700, 1],
    [0.09, 800, 0.5],
  ]),
  notice: chime([659, 880]),
  blocked: chime([247]),
  hurry: chime([988, 988]),
  won: chime([523, 659, 784, 1047]),
  lost: chime([440, 349]),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @param {Sound} name @param {number} delay  Milliseconds. */
export function playSound(name, delay = 0) {
  if (context?.state === "running") SOUNDS[name](context, context.currentTime + delay / 1000);
}
