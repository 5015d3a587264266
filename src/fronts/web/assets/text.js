// Line mode in a live region, for a screen reader.

import { Link, element, moveToOwnAddress } from "./link.js";

const MOST_LINES = 2000;

const log = element("log");
/** @type {HTMLInputElement} */
const input = element("line");
/** @type {"open" | "lost" | "ended"} */
let state = "open";

/** @param {string} line */
function say(line) {
  log.append(Object.assign(document.createElement("div"), { textContent: line || " " }));
  if (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

const link = new Link("/text/socket", {
  opened: () => (state = "open"),
  heard: (line) => say(String(line)),
  lost() {
    if (state !== "lost") say("The connection is lost. Trying again.");
    state = "lost";
  },
  ended() {
    say("The session has ended. Press Enter to begin another.");
    state = "ended";
  },
  reloading() {},
});

element("prompt").addEventListener("submit", (event) => {
  event.preventDefault();
  if (state === "ended") return link.open();
  if (!link.isOpen) return say("Not sent: there is no connection yet.");
  say(`> ${input.value}`);
  link.send(input.value);
  input.value = "";
});

if (!moveToOwnAddress()) link.open();
