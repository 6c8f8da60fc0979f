// Quiet sounds, made on the spot so that there is nothing to download.

/** Each sound is a few notes in hertz, and the seconds between them. */
const SOUNDS = {
  move: [[330], 0],
  deal: [[300, 320, 340, 360, 380], 0.045],
  undo: [[300, 240], 0.05],
  refusal: [[150], 0],
  run: [[523, 659, 784], 0.08],
  win: [[523, 659, 784, 1047, 784, 1047], 0.11],
  tick: [[660], 0],
} as const;

export type Sound = keyof typeof SOUNDS;

let audio: AudioContext | undefined;

export function playSound(sound: Sound): void {
  audio ??= new AudioContext();
  void audio.resume();
  const [notes, gap] = SOUNDS[sound];
  for (const [i, frequency] of notes.entries()) {
    const start = audio.currentTime + i * gap;
    const end = start + 0.07 + gap * 2;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
