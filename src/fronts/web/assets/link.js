// A socket to the arcade that comes back by itself.

/** The session has ended, and said why. Its exit status is added to this. */
const EXITED = 4000;
const OUT_OF_DATE = 4900;
const LONGEST_BACKOFF_MS = 4000;
const CONNECT_PATIENCE_MS = 8000;

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: string | ArrayBuffer) => void} heard
 * @property {() => void} lost It is trying again.
 * @property {() => void} ended It waits to be opened.
 */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 */
export function element(id) {
  return /** @type {T} */ (document.getElementById(id));
}

/** A page that was reached by another name moves to the arcade's own, where its cookie and its socket count. */
export function moveToOwnAddress() {
  const address = document.querySelector("meta[name=arcade-address]")?.getAttribute("content") ?? location.origin;
  const origin = new URL(address).origin;
  if (origin !== location.origin) location.replace(origin + location.pathname);
  return origin !== location.origin;
}

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #isWanted = false;
  #failures = 0;
  /** For the next try, or for giving this one up. */
  #timer = 0;
  #path;
  #listener;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    const hurry = () => this.#isWanted && !this.#socket && this.open();
    addEventListener("online", hurry);
    addEventListener("pageshow", hurry);
    document.addEventListener("visibilitychange", () => document.hidden || hurry());
    // An open socket would keep the page from being restored by the Back button, and its player would seem present.
    addEventListener("pagehide", () => this.#drop());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  open() {
    this.#drop();
    this.#isWanted = true;
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.#path);
    this.#socket = socket;
    this.#timer = setTimeout(() => this.giveUp(), CONNECT_PATIENCE_MS);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      this.#failures = 0;
      this.#listener.heard(data);
    };
    socket.onclose = ({ code }) => {
      if (code === OUT_OF_DATE) return location.reload();
      if (code < EXITED) return this.giveUp();
      this.#drop();
      this.#isWanted = false;
      this.#listener.ended();
    };
  }

  /**
   * What cannot be sent now is dropped, as it was meant for a screen that may have moved on.
   * @param {string | Uint8Array<ArrayBuffer>} message
   */
  send(message) {
    if (this.isOpen) this.#socket?.send(message);
  }

  /** Takes the socket for dead. The pause has a random part, so that a room does not come back all at once. */
  giveUp() {
    this.#drop();
    const pause = Math.min(250 * 2 ** this.#failures++, LONGEST_BACKOFF_MS);
    this.#timer = setTimeout(() => this.open(), pause * (0.5 + Math.random()));
    this.#listener.lost();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
