// The full screen. It shows the cells that the server sends, and knows no game.

import { Controls } from "./controls.js";
import { Grid } from "./grid.js";
import { listenToKeyboard, listenToPointer } from "./input.js";
import { Link, element, moveToOwnAddress } from "./link.js";
import { Painter } from "./painter.js";

/** The server sends something every 20 s, and soon after most keys. If it does not, it is asked. */
const USUAL_SILENCE_MS = 25000;
const SILENCE_AFTER_KEY_MS = 1500;
const ANSWER_PATIENCE_MS = 4000;

const { version, name = "" } = element("arcade").dataset;
const grid = new Grid();
const painter = new Painter(element("canvas"), grid);
const controls = new Controls(painter, press);
const link = new Link("/screen", { opened, heard, lost, ended });

/** What the next socket asks for. The server keeps it up to date, so that it leads back to the same place. */
let command = "";
/** @type {number[]} */
let size = [];
/** @type {string[]} What the session has said in ending. */
let farewell = [];
let hasFrame = false;
let isPaintDue = false;
let watchdog = { timer: 0, due: Infinity };

/** @param {string} bytes */
function press(bytes) {
  document.title = name;
  if (!hasFrame) return;
  link.send(new TextEncoder().encode(bytes));
  expectWordWithin(SILENCE_AFTER_KEY_MS);
}

function opened() {
  const wants_motion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  farewell = [];
  link.send(JSON.stringify({ version, command, size, wants_motion }));
}

/** @param {string | ArrayBuffer} message */
function heard(message) {
  stopWatchdog();
  expectWordWithin(USUAL_SILENCE_MS);
  if (typeof message === "string") {
    farewell.push(message);
    return;
  }
  for (const note of grid.apply(message)) {
    if (note.clear) showNewScreen();
    if (note.call) document.title = `● ${note.call}`;
    if (note.controls) {
      command = note.controls.way_back ?? command;
      controls.show(note.controls);
    }
  }
  if (grid.stale.size && !isPaintDue) {
    isPaintDue = true;
    requestAnimationFrame(() => {
      isPaintDue = false;
      painter.paintChanges();
    });
  }
}

function showNewScreen() {
  if (!hasFrame) controls.forgetField();
  hasFrame = true;
  element("notice").hidden = true;
  element("buttons").inert = false;
  painter.paintAll();
}

function lost() {
  showNotice("The connection is lost. Trying again…", false);
}

function ended() {
  command = "";
  showNotice(farewell.join("\n"), true);
  element("return").focus();
}

/**
 * @param {string} message
 * @param {boolean} waitsForPress
 */
function showNotice(message, waitsForPress) {
  stopWatchdog();
  hasFrame = false;
  element("message").textContent = message;
  element("return").hidden = !waitsForPress;
  element("notice").hidden = false;
  element("buttons").inert = true;
}

/**
 * A dead link closes no socket, so silence is the only sign of one.
 * @param {number} silenceMs
 */
function expectWordWithin(silenceMs) {
  const due = performance.now() + silenceMs;
  if (!link.isOpen || due >= watchdog.due) return;
  clearTimeout(watchdog.timer);
  const ask = () => {
    link.send(JSON.stringify("are_you_there"));
    watchdog.timer = setTimeout(() => link.giveUp(), ANSWER_PATIENCE_MS);
  };
  watchdog = { timer: setTimeout(ask, silenceMs), due };
}

function stopWatchdog() {
  clearTimeout(watchdog.timer);
  watchdog.due = Infinity;
}

function fit() {
  const room = element("stage").getBoundingClientRect();
  // Some phones shrink the page for their keyboard, which is no reason to shrink the game.
  if (controls.isTyping && Math.abs(room.width - element("canvas").clientWidth) < 2 * painter.cellWidth) return;
  const before = String(size);
  size = painter.fit(room);
  controls.placeField();
  if (String(size) !== before) link.send(JSON.stringify({ size }));
}

function connect() {
  showNotice("Connecting…", false);
  element("return").blur();
  link.open();
}

/** @param {string} firstCommand */
function start(firstCommand) {
  command = firstCommand;
  document.getElementById("page")?.remove();
  element("arcade").hidden = false;
  document.title = name;
  // A link is used once. Loading the page again leads to the lobby, and from there to any unfinished match.
  history.replaceState(null, "", "/");
  fit();
  new ResizeObserver(fit).observe(element("stage"));
  element("field").addEventListener("blur", fit);
  element("return").addEventListener("click", connect);
  matchMedia("(prefers-color-scheme: light)").addEventListener("change", () => painter.paintAll());
  addEventListener("offline", () => expectWordWithin(0));
  addEventListener("pagehide", () => hasFrame && lost());
  addEventListener("focus", () => (document.title = name));
  document.addEventListener("visibilitychange", () => document.hidden || expectWordWithin(0));
  listenToPointer(element("canvas"), painter, press);
  listenToKeyboard((bytes) => {
    press(bytes);
    controls.noteKey();
  });
  connect();
}

if (!moveToOwnAddress()) {
  for (const button of document.querySelectorAll("button[data-command]")) {
    button.addEventListener("click", () => start(button.getAttribute("data-command") ?? ""));
  }
  if (!element("arcade").hidden) start("");
}
