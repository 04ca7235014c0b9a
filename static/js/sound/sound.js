"use strict";

/** The table's sounds and vibration. Browsers allow neither before a gesture. */
const Sound = (() => {
  const VIBRATIONS = { turn: [40], call: [90, 50, 220], caught: [30, 40, 30, 40, 120] };
  let audio, hiss;

  /** Plays a source through a filter, with a sharp attack and a natural decay. */
  function strike(source, filter, delay, length, gain) {
    const at = audio.currentTime + delay;
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(gain, at + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    source.connect(new BiquadFilterNode(audio, filter)).connect(volume).connect(audio.destination);
    source.start(at);
    source.stop(at + length);
  }

  function slap(delay, frequency, length, gain) {
    const source = new AudioBufferSourceNode(audio, { buffer: hiss });
    strike(source, { type: "bandpass", frequency, Q: 0.8 }, delay, length, gain);
  }

  /** `note` is a MIDI number: 69 is the A at 440 Hz. */
  function pluck(delay, note, length, gain, type = "triangle") {
    const frequency = 440 * 2 ** ((note - 69) / 12);
    const source = new OscillatorNode(audio, { type, frequency });
    strike(source, { frequency: frequency * 5 }, delay, length, gain);
  }

  function strum(delay, notes, gap, length, gain, type) {
    notes.forEach((note, index) => pluck(delay + index * gap, note, length, gain, type));
  }

  const SOUNDS = {
    card() {
      slap(0, 1500, 0.09, 0.4);
      pluck(0, 50, 0.07, 0.12);
    },
    deal() {
      for (let card = 0; card < 6; card++) slap(card * 0.075, 2400 + card * 160, 0.07, 0.2);
    },
    turn: () => strum(0, [76, 81], 0.09, 0.35, 0.09),
    // A fist on the table, then "tru-CO!" in two chords.
    call() {
      slap(0, 500, 0.2, 0.8);
      pluck(0, 40, 0.25, 0.3);
      strum(0.02, [57, 64, 69], 0.006, 0.25, 0.09, "sawtooth");
      slap(0.17, 700, 0.25, 0.7);
      strum(0.17, [50, 62, 69, 74, 78], 0.008, 1.1, 0.11, "sawtooth");
    },
    shout: () => strum(0, [72, 79], 0.05, 0.14, 0.1, "sine"),
    caught: () => strum(0.3, [64, 70, 76, 82, 88], 0.06, 0.5, 0.1, "square"),
    win() {
      strum(0, [67, 71, 74], 0.12, 0.4, 0.13);
      strum(0.42, [55, 67, 74, 79, 83], 0.025, 1.4, 0.09);
    },
    lose: () => strum(0, [67, 63, 60, 55], 0.2, 0.7, 0.12),
  };

  // On every gesture, because phones suspend the audio of a page that was in the background.
  function wake() {
    if (Settings.all().muted || !window.AudioContext) return;
    if (!audio) {
      audio = new AudioContext();
      hiss = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
      hiss.copyToChannel(hiss.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
    }
    audio.resume();
  }
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, true);
  // The tap on "Play" came on the page before, and some browsers carry it over.
  if (navigator.userActivation?.hasBeenActive) setTimeout(wake);

  function play(name) {
    if (!audio || Settings.all().muted) return;
    if (VIBRATIONS[name]) navigator.vibrate?.(VIBRATIONS[name]);
    if (audio.state === "running") SOUNDS[name]();
  }

  return { play };
})();
