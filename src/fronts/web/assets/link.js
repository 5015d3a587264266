// A socket to the arcade that comes back by itself.

/** The session has ended, and said why. Its exit status is added to this. */
const EXITED = 4000;
const OUT_OF_DATE = 4900;
const LONGEST_BACKOFF_MS = 4000;
const CONNECT_PATIENCE_MS = 8000;
/** The server sends something every 20 s, and soon after most keys. If it does not, it is asked. */
const USUAL_SILENCE_MS = 25000;
const SILENCE_AFTER_KEY_MS = 1500;
const ANSWER_PATIENCE_MS = 4000;
/** A socket that is refused does not say why, so after so many tries the front page is asked. */
const TRIES_BEFORE_ASKING = 4;

/**
 * @typedef {object} Listener
 * @property {(isRetry: boolean) => void} opened
 * @property {(message: string | ArrayBuffer) => void} heard
 * @property {() => void} lost It is trying again.
 * @property {() => void} ended It waits to be opened.
 * @property {() => void} reloading The page is about to load again.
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
  /** When the server is asked whether it is there, unless it has spoken by then. */
  #askAt = Infinity;
  #path;
  #listener;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    const hurry = () => this.#isWanted && (this.#socket ? this.#expectWordWithin(0) : this.#connect(true));
    addEventListener("online", hurry);
    addEventListener("offline", hurry);
    addEventListener("pageshow", hurry);
    document.addEventListener("visibilitychange", () => document.hidden || hurry());
    // An open socket would keep the page from being restored by the Back button, and its player would seem present.
    addEventListener("pagehide", () => this.#drop());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  open() {
    this.#isWanted = true;
    this.#connect(false);
  }

  /** @param {boolean} isRetry */
  #connect(isRetry) {
    this.#drop();
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.#path);
    this.#socket = socket;
    this.#timer = setTimeout(() => this.#giveUp(), CONNECT_PATIENCE_MS);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#listener.opened(isRetry);
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#askAt = Infinity;
      this.#expectWordWithin(USUAL_SILENCE_MS);
      if (data.byteLength !== 0) this.#listener.heard(data);
    };
    socket.onclose = ({ code }) => {
      if (code === OUT_OF_DATE) return this.#reload();
      if (code < EXITED) return this.#giveUp();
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
    if (!this.isOpen) return;
    this.#socket?.send(message);
    if (this.#askAt < Infinity) this.#expectWordWithin(SILENCE_AFTER_KEY_MS);
  }

  /**
   * A dead link closes no socket, so silence is the only sign of one. An empty message asks for an empty answer.
   * @param {number} silenceMs
   */
  #expectWordWithin(silenceMs) {
    const askAt = performance.now() + silenceMs;
    if (!this.isOpen || askAt >= this.#askAt) return;
    this.#askAt = askAt;
    const ask = () => {
      this.#socket?.send(new Uint8Array());
      this.#timer = setTimeout(() => this.#giveUp(), ANSWER_PATIENCE_MS);
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(ask, silenceMs);
  }

  #reload() {
    this.#listener.reloading();
    location.reload();
  }

  /** A browser that is no longer let in has to see the page that says so. */
  async #reloadIfShutOut() {
    const response = await fetch("/", { method: "HEAD" }).catch(() => null);
    if (response?.status === 403) this.#reload();
  }

  /** Takes the socket for dead. The pause has a random part, so that a room does not come back all at once. */
  #giveUp() {
    this.#drop();
    const pause = Math.min(250 * 2 ** this.#failures++, LONGEST_BACKOFF_MS);
    this.#timer = setTimeout(() => this.#connect(true), pause * (0.5 + Math.random()));
    if (this.#failures % TRIES_BEFORE_ASKING === 0) this.#reloadIfShutOut();
    this.#listener.lost();
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#askAt = Infinity;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
