// The full screen. It shows the cells that the server sends, and knows no game.

import { Controls } from "./controls.js";
import { Grid } from "./grid.js";
import { listenToKeyboard, listenToPointer } from "./input.js";
import { Link, element, moveToOwnAddress } from "./link.js";
import { Painter } from "./painter.js";

const { version, name = "" } = element("arcade").dataset;
const grid = new Grid();
const painter = new Painter(element("canvas"), grid);
const controls = new Controls(painter, press);
const link = new Link("/screen", { opened, heard, lost, ended, reloading });

/** What the next socket asks for. The server keeps it up to date, so that it leads back to the same place. */
let command = "";
/** @type {number[]} */
let size = [];
/** @type {string[]} What the session has said in ending. */
let farewell = [];
let hasFrame = false;
let isPaintDue = false;

/** @param {string} bytes */
function press(bytes) {
  document.title = name;
  if (!hasFrame) return;
  link.send(new TextEncoder().encode(bytes));
}

/** @param {boolean} is_retry */
function opened(is_retry) {
  const wants_motion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  farewell = [];
  link.send(JSON.stringify({ version, command, size, wants_motion, is_retry }));
}

/** @param {string | ArrayBuffer} message */
function heard(message) {
  if (typeof message === "string") {
    farewell.push(message);
    return;
  }
  for (const note of grid.apply(message)) {
    if (note.clear) showNewScreen();
    if (note.call) document.title = `● ${note.call}`;
    if (note.controls) {
      command = note.controls.command ?? command;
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

function reloading() {
  sessionStorage.setItem("command", command);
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
  hasFrame = false;
  element("message").textContent = message;
  element("return").hidden = !waitsForPress;
  element("notice").hidden = false;
  element("buttons").inert = true;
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

/** A window that moves to another monitor keeps its size, but not its pixels. */
function fitAtEachDensity() {
  const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  const refit = () => {
    fit();
    fitAtEachDensity();
  };
  density.addEventListener("change", refit, { once: true });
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
  fitAtEachDensity();
  element("field").addEventListener("blur", fit);
  element("return").addEventListener("click", connect);
  matchMedia("(prefers-color-scheme: light)").addEventListener("change", () => painter.paintAll());
  addEventListener("pagehide", () => hasFrame && lost());
  addEventListener("focus", () => (document.title = name));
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
  if (!element("arcade").hidden) {
    start(sessionStorage.getItem("command") ?? "");
    sessionStorage.removeItem("command");
  }
}
