// Keys, taps and swipes, as the bytes that a terminal would send for them.

/** @type {Record<string, string>} By a browser's names for keys, and by the arcade's on its buttons. */
const KEYS = {
  Enter: "\r", enter: "\r",
  Escape: "\x1b", esc: "\x1b",
  Tab: "\t", tab: "\t",
  Backspace: "\x7f", bksp: "\x7f",
  ArrowUp: "\x1b[A", "↑": "\x1b[A",
  ArrowDown: "\x1b[B", "↓": "\x1b[B",
  ArrowRight: "\x1b[C", "→": "\x1b[C",
  ArrowLeft: "\x1b[D", "←": "\x1b[D",
  Home: "\x1b[H",
  End: "\x1b[F",
  Delete: "\x1b[3~",
  PageUp: "\x1b[5~",
  PageDown: "\x1b[6~",
  space: " ",
  "ctrl-c": "\x03",
};
/** @type {Record<string, string>} */
const WITH_SHIFT = {
  ArrowUp: "\x1b[1;2A",
  ArrowDown: "\x1b[1;2B",
  ArrowRight: "\x1b[1;2C",
  ArrowLeft: "\x1b[1;2D",
  Tab: "",
};
const WHEEL_UP = "\x1b[<64;1;1M";
const WHEEL_DOWN = "\x1b[<65;1;1M";

/**
 * Empty for a key that the arcade has no use for.
 * @param {string} name
 */
export function bytesOf(name) {
  return KEYS[name] ?? ([...name].length === 1 ? name : "");
}

/**
 * Puts this in a field, in place of all that it held: Ctrl-E, Ctrl-U and a paste.
 * @param {string} text
 */
export function replacing(text) {
  return `\x05\x15\x1b[200~${text.replace(/\p{Cc}/gu, " ")}\x1b[201~`;
}

/**
 * The browser keeps its shortcuts, and Shift-Tab leads out to the buttons and links.
 * @param {(bytes: string) => void} press
 */
export function listenToKeyboard(press) {
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.target !== document.body) return;
    const bytes = (event.shiftKey ? WITH_SHIFT[event.key] : undefined) ?? bytesOf(event.key);
    if (bytes) {
      event.preventDefault();
      press(bytes);
    }
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./painter.js").Painter} painter
 * @param {(bytes: string) => void} press
 */
export function listenToPointer(canvas, painter, press) {
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const [column, row] = [offsetX, offsetY / 2].map((place) => Math.floor(place / painter.cellWidth) + 1);
    press(`\x1b[<0;${column};${row}M`);
  });

  let unscrolled = 0;
  const scroll = (/** @type {number} */ pixels) => {
    const rowHeight = 2 * painter.cellWidth;
    unscrolled += pixels;
    const rows = Math.trunc(unscrolled / rowHeight);
    unscrolled -= rows * rowHeight;
    if (rows) press((rows < 0 ? WHEEL_UP : WHEEL_DOWN).repeat(Math.min(Math.abs(rows), 3)));
  };
  canvas.addEventListener("wheel", (event) => event.ctrlKey || scroll(event.deltaY), { passive: true });

  let fingerAt = 0;
  canvas.addEventListener("pointerdown", (event) => {
    fingerAt = event.clientY;
    unscrolled = 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch" || !event.isPrimary) return;
    scroll(fingerAt - event.clientY);
    fingerAt = event.clientY;
  });
}
