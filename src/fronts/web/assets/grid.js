// The cells on show, kept up to date from the server's frames. src/term/output/browser.rs has their format.

const CLUSTER = 0xd800;
export const RIGHT_HALF = 0xd801;
const GO_TO = 0xd810;
const REPEAT = 0xd811;
const NOTE = 0xd812;
const SPACE = 0x20;

/**
 * @typedef {object} Note
 * @property {{columns: number, rows: number, colours: number[]}} [clear]
 * @property {string} [cluster]
 * @property {import("./controls.js").State} [controls]
 * @property {string} [call]
 */

export class Grid {
  columns = 0;
  rows = 0;
  /** @type {string[]} For each ink from the first. */
  colours = [];
  glyphs = new Uint16Array();
  paints = new Uint16Array();
  /** @type {Map<number, string>} */
  clusters = new Map();
  /** @type {Set<number>} The rows that have changed since they were painted. */
  stale = new Set();

  /**
   * @param {ArrayBuffer} frame
   * @returns {Note[]}
   */
  apply(frame) {
    const numbers = new DataView(frame);
    const notes = [];
    let next = 0;
    for (let offset = 0; offset < frame.byteLength; ) {
      const first = numbers.getUint16(offset, true);
      const second = numbers.getUint16(offset + 2, true);
      offset += 4;
      if (first === GO_TO) {
        next = second;
      } else if (first === REPEAT) {
        this.#fill(next, second, this.glyphs[next - 1], this.paints[next - 1]);
        next += second;
      } else if (first === NOTE) {
        /** @type {Note} */
        const note = JSON.parse(new TextDecoder().decode(frame.slice(offset, offset + second)));
        offset += second;
        if (note.clear) this.#clear(note.clear);
        if (note.cluster) this.clusters.set(next, note.cluster);
        notes.push(note);
      } else {
        this.#fill(next, 1, first, second);
        next += 1;
      }
    }
    return notes;
  }

  /** @param {number} index */
  symbol(index) {
    const glyph = this.glyphs[index];
    if (glyph === CLUSTER) return this.clusters.get(index) ?? "";
    return glyph === RIGHT_HALF ? "" : String.fromCharCode(glyph);
  }

  /** @param {NonNullable<Note["clear"]>} window */
  #clear({ columns, rows, colours }) {
    this.columns = columns;
    this.rows = rows;
    this.colours = colours.map((rgb) => `#${rgb.toString(16).padStart(6, "0")}`);
    this.glyphs = new Uint16Array(columns * rows).fill(SPACE);
    this.paints = new Uint16Array(columns * rows);
    this.clusters.clear();
  }

  /**
   * A run stays within its row.
   * @param {number} start
   * @param {number} length
   * @param {number} glyph
   * @param {number} paint
   */
  #fill(start, length, glyph, paint) {
    this.glyphs.fill(glyph, start, start + length);
    this.paints.fill(paint, start, start + length);
    this.stale.add(Math.floor(start / this.columns));
  }
}
