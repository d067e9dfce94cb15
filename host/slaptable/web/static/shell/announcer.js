/** Says aloud what is announced, for those who cannot read yet. Newer words cut off older ones. */

import { Refusal } from "../lib/api.js";
import { LONGEST_SENTENCE } from "../lib/limits.js";
import { onAnnouncement } from "../lib/messages.js";
import { playRecording } from "../lib/sound.js";
import { table } from "./table.js";

/** Announcements that arrive together wait here, to be spoken as one. @type {string[]} */
let pending = [];
let sentence = new AbortController();
let tableHasNoVoice = false;

/** Finds an English voice of this browser that needs no internet. */
const ownVoice = () => {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const usable = voices.filter(({ localService, lang }) => localService && lang.startsWith("en"));
  return usable.find((voice) => voice.default) ?? usable[0];
};

/** @param {string} text */
const forTheEar = (text) =>
  text
    .replace(/(\d)\sms\b/g, "$1 milliseconds")
    .replace(/(\d)\sµs\b/g, "$1 microseconds")
    .replace(/(\d)\ss\b/g, "$1 seconds")
    .replace(/\bNEXT\b/g, "next")
    .replace(/−/g, "minus ")
    .replace(/[<>]/g, " ") // Some browsers' voices would read these as markup.
    .slice(0, LONGEST_SENTENCE);

function hush() {
  sentence.abort();
  sentence = new AbortController();
}

/** @param {string} text */
async function say(text) {
  hush();
  const { signal } = sentence;
  const voice = ownVoice();
  if (voice) {
    signal.addEventListener("abort", () => speechSynthesis.cancel());
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice }));
  } else if (!tableHasNoVoice) {
    try {
      await playRecording(await table.request("POST", "/api/speech", { text }), signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tableHasNoVoice = error.kind === "missing"; // The words are still on the screen.
    }
  }
}

/** Instant bots with nobody among them get through more than could be said. @param {import("../lib/types.js").View} view */
const isTooQuickToTell = ({ settings, game, seats }) =>
  settings.bot_pace === "instant" && game?.over === false && seats.every(({ bot }) => bot);

/** @param {() => boolean} speaksHere whether this page speaks for the table just now */
export function startAnnouncer(speaksHere) {
  const isOn = () => {
    const settings = table.latest?.settings;
    return (
      Boolean(settings?.sound && settings.announcer) &&
      !isTooQuickToTell(table.view) &&
      speaksHere()
    );
  };
  ownVoice(); // A browser lists its voices only some time after it is first asked.
  table.addEventListener("view", () => isOn() || hush());
  onAnnouncement((text) => {
    if (!isOn() || !text.trim()) return;
    if (pending.push(text) > 1) return;
    setTimeout(() => {
      const words = forTheEar(pending.join(" "));
      pending = [];
      say(words).catch(reportError);
    });
  });
}
