// Plays the game's sounds with Web Audio. Sound is not essential, so whatever fails here is simply not heard.

import { fetchAsset, wake } from "./page.js";

/** @type {AudioContext | undefined} */
let context;
let mostVoices = 0;
let fadeSeconds = 0;
/** @type {Map<string, AudioBuffer | undefined>} A sound has no buffer until it has been fetched and decoded. */
const buffers = new Map();
/** @type {Set<AudioBufferSourceNode>} The oldest is first. */
const voices = new Set();
/** @type {Map<string, {source: AudioBufferSourceNode, volume: GainNode, fade: GainNode}>} */
const loops = new Map();

/**
 * A browser allows sound only after the player has done something, so nothing is fetched until then.
 * @param {string[]} effects are fetched ahead of their use. A loop is fetched when it is wanted.
 * @param {number} voiceLimit
 * @param {number} loopFadeSeconds
 */
export function start(effects, voiceLimit, loopFadeSeconds) {
  mostVoices = voiceLimit;
  fadeSeconds = loopFadeSeconds;
  const allow = () => {
    context ??= Object.assign(new AudioContext(), { onstatechange: wake });
    if (context.state !== "running") context.resume();
    effects.forEach(buffer);
  };
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, allow, { capture: true });
  // A hidden tab draws no frames, so its music would go on with no game.
  document.addEventListener("visibilitychange", () => (document.hidden ? context?.suspend() : context?.resume()));
}

export function isOpen() {
  return context?.state === "running";
}

/** @param {string} name */
function buffer(name) {
  if (!buffers.has(name)) {
    buffers.set(name, undefined);
    fetchAsset(`sound/${name}.ogg`)
      .then((ogg) => context?.decodeAudioData(ogg))
      .then((decoded) => buffers.set(name, decoded))
      // Safari before 18.4 cannot decode Ogg.
      .then(wake, () => {});
  }
  return buffers.get(name);
}

/**
 * @param {string} name
 * @param {number} gain
 * @param {number} delay is in seconds.
 * @param {number} pan
 * @param {number} pitch
 */
export function play(name, gain, delay, pan, pitch) {
  if (!context || !buffer(name)) return;
  const [oldest] = voices;
  if (voices.size >= mostVoices && voices.delete(oldest)) oldest.stop();
  const source = new AudioBufferSourceNode(context, { buffer: buffer(name), playbackRate: pitch });
  // An effect is one channel, which a panner plays 3 dB quieter in the middle than the desktop's mixer does.
  const volume = new GainNode(context, { gain: gain * Math.SQRT2 });
  source.connect(volume).connect(new StereoPannerNode(context, { pan })).connect(context.destination);
  source.onended = () => voices.delete(source);
  source.start(context.currentTime + delay);
  voices.add(source);
}

/**
 * Fades these loops in if they are not playing already, and fades any others out.
 * @param {string[]} names
 * @param {Float32Array} gains
 */
export function keepLooping(names, gains) {
  if (!context) return;
  const now = context.currentTime;
  for (const [name, { source, fade }] of loops) {
    if (names.includes(name)) continue;
    const level = fade.gain.value;
    fade.gain.cancelScheduledValues(now).setValueAtTime(level, now).linearRampToValueAtTime(0, now + fadeSeconds);
    source.stop(now + fadeSeconds);
    loops.delete(name);
  }
  for (const [index, name] of names.entries()) {
    if (!loops.has(name) && buffer(name)) {
      const source = new AudioBufferSourceNode(context, { buffer: buffer(name), loop: true });
      const [volume, fade] = [new GainNode(context), new GainNode(context)];
      fade.gain.setValueAtTime(0, now).linearRampToValueAtTime(1, now + fadeSeconds);
      source.connect(volume).connect(fade).connect(context.destination);
      source.start();
      loops.set(name, { source, volume, fade });
    }
    const playing = loops.get(name);
    if (playing) playing.volume.gain.value = gains[index];
  }
}
