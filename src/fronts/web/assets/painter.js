// Painting cells on the canvas. A cell is a whole number of the device's pixels, so pictures have no seams.

import { RIGHT_HALF } from "./grid.js";

const FONTS = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", "Droid Sans Mono", monospace';
const BOLD = 1 << 14;
const REVERSED = 1 << 15;

/** @type {Record<string, number[]>} Left, top, width and height, in parts of a cell. */
const BLOCKS = { "▀": [0, 0, 1, 0.5], "▄": [0, 0.5, 1, 0.5], "▆": [0, 0.25, 1, 0.75], "█": [0, 0, 1, 1] };
/** @type {Record<string, number>} */
const SHADES = { "░": 0.25, "▒": 0.5 };
/** @type {Record<string, number[]>} The two edges that a line joins, each as a point. */
const LINES = {
  "─": [0, 0.5, 1, 0.5],
  "━": [0, 0.5, 1, 0.5],
  "│": [0.5, 0, 0.5, 1],
  "╭": [0.5, 1, 1, 0.5],
  "╮": [0.5, 1, 0, 0.5],
  "╰": [0.5, 0, 1, 0.5],
  "╯": [0.5, 0, 0, 0.5],
};

/**
 * The width of a cell for so much room, in CSS pixels. The arcade needs 40 by 19, and looks best from 80 by 23.
 * @param {DOMRect} room
 */
function cellWidthFor({ width, height }) {
  const toFit = (/** @type {number} */ columns, /** @type {number} */ rows) =>
    Math.min(width / columns, height / 2 / rows);
  if (toFit(80, 23) < 8) return toFit(40, 19);
  return Math.min(toFit(80, 23), Math.max(12, toFit(160, 45)));
}

export class Painter {
  /** A cell's width in the device's pixels. It is twice as high. */
  #width = 1;
  #canvas;
  #context;
  #grid;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./grid.js").Grid} grid
   */
  constructor(canvas, grid) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#grid = grid;
  }

  /** A cell's width in CSS pixels. */
  get cellWidth() {
    return this.#width / devicePixelRatio;
  }

  /**
   * Returns the columns and rows to ask for. The last row is that of the keys, which are buttons here.
   * @param {DOMRect} room
   */
  fit(room) {
    this.#width = Math.max(2, Math.floor(cellWidthFor(room) * devicePixelRatio));
    const columns = Math.min(300, Math.max(40, Math.floor(room.width / this.cellWidth)));
    const rows = Math.min(99, Math.max(19, Math.floor(room.height / this.cellWidth / 2)));
    const style = this.#canvas.style;
    this.#canvas.width = columns * this.#width;
    this.#canvas.height = rows * 2 * this.#width;
    style.width = `${columns * this.cellWidth}px`;
    style.height = `${rows * 2 * this.cellWidth}px`;
    style.left = `${Math.floor((room.width - columns * this.cellWidth) / 2)}px`;
    this.paintAll();
    return [columns, rows + 1];
  }

  paintAll() {
    this.#context.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    for (let row = 0; row < this.#grid.rows; row++) this.#grid.stale.add(row);
    this.paintChanges();
  }

  paintChanges() {
    const { color, backgroundColor } = getComputedStyle(document.body);
    for (const row of this.#grid.stale) this.#paintRow(row, color, backgroundColor);
    this.#grid.stale.clear();
  }

  /**
   * @param {number} row
   * @param {string} ownInk
   * @param {string} ownGround
   */
  #paintRow(row, ownInk, ownGround) {
    const { columns, colours, paints } = this.#grid;
    const [context, width] = [this.#context, this.#width];
    const inkAndGround = (/** @type {number} */ paint) => {
      const both = [colours[(paint & 127) - 1] ?? ownInk, colours[((paint >> 7) & 127) - 1] ?? ownGround];
      return paint & REVERSED ? both.reverse() : both;
    };
    context.save();
    context.translate(0, row * 2 * width);
    context.beginPath();
    context.rect(0, 0, columns * width, 2 * width);
    context.clip();
    // All the grounds come first, as a letter may reach into the next cell.
    for (let column = 0; column < columns; column++) {
      context.fillStyle = inkAndGround(paints[row * columns + column])[1];
      context.fillRect(column * width, 0, width, 2 * width);
    }
    for (let column = 0; column < columns; column++) {
      const index = row * columns + column;
      context.fillStyle = context.strokeStyle = inkAndGround(paints[index])[0];
      this.#paintGlyph(index, column * width);
    }
    context.restore();
  }

  /**
   * @param {number} index
   * @param {number} x
   */
  #paintGlyph(index, x) {
    const [context, width, height] = [this.#context, this.#width, 2 * this.#width];
    const symbol = this.#grid.symbol(index);
    if (symbol in BLOCKS) {
      const [left, top, across, down] = BLOCKS[symbol];
      context.fillRect(x + left * width, top * height, across * width, down * height);
    } else if (symbol in SHADES) {
      context.globalAlpha = SHADES[symbol];
      context.fillRect(x, 0, width, height);
      context.globalAlpha = 1;
    } else if (symbol in LINES) {
      const [fromX, fromY, toX, toY] = LINES[symbol];
      context.lineWidth = Math.ceil(width / 10) * (symbol === "━" ? 3 : 1);
      context.beginPath();
      context.moveTo(x + fromX * width, fromY * height);
      context.quadraticCurveTo(x + width / 2, height / 2, x + toX * width, toY * height);
      context.stroke();
    } else if (symbol.trim()) {
      const room = this.#grid.glyphs[index + 1] === RIGHT_HALF ? 2 * width : width;
      context.font = `${this.#grid.paints[index] & BOLD ? "bold " : ""}${width / 0.6}px ${FONTS}`;
      context.textAlign = "center";
      context.fillText(symbol, x + room / 2, height * 0.77, room * 1.2);
    }
  }
}
