// A tab of a real browser, used as a person would use it.

import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";

import { eventually } from "./servers.js";

export const PHONE = { width: 360, height: 640, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const DESKTOP = { width: 1440, height: 900 };

/** @param {"chromium" | "firefox-esr"} program */
export async function launch(test, program) {
  const isChromium = program === "chromium";
  const asRoot = process.getuid() === 0 ? ["--no-sandbox"] : [];
  const browser = await puppeteer.launch({
    browser: isChromium ? "chrome" : "firefox",
    executablePath: execFileSync("which", [program], { encoding: "utf8" }).trim(),
    args: isChromium ? [...asRoot, "--disable-gpu", "--disable-quic", "--disable-component-update"] : [],
    acceptInsecureCerts: true,
  });
  test.after(() => browser.close());
  return browser;
}

/** A canvas has no text, so the frames are kept, to be read as the page reads them. */
function keepFrames() {
  window.keptFrames = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => typeof data === "string" || window.keptFrames.push(data));
    }
  };
}

async function readScreen() {
  if (!window.keptFrames?.length) return [];
  const { Grid } = await import(`/assets/${document.getElementById("arcade").dataset.version}/grid.js`);
  const grid = (window.keptGrid ??= new Grid());
  window.keptFrames.splice(0, Infinity, new ArrayBuffer(0)).forEach((frame) => grid.apply(frame));
  const row = (y) => Array.from({ length: grid.columns }, (_, x) => grid.symbol(y * grid.columns + x)).join("");
  return Array.from({ length: grid.rows }, (_, y) => row(y));
}

export class Tab {
  taps = 0;
  /** Uncaught errors, which include breaches of the security policy. */
  errors = [];

  static async open(browser, url, viewport = PHONE) {
    const tab = new Tab();
    tab.page = await browser.newPage();
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    tab.page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && tab.errors.push(line.text()));
    await tab.page.setViewport(viewport);
    await tab.page.evaluateOnNewDocument(keepFrames);
    await tab.page.goto(url);
    return tab;
  }

  rows() {
    return this.page.evaluate(readScreen);
  }

  /** The cells, and then the HTML that shows. */
  async text() {
    return [...(await this.rows()), await this.page.evaluate(() => document.body.innerText)].join("\n");
  }

  async shows(text) {
    return (await this.text()).includes(text);
  }

  see(text) {
    return eventually(async () => `${text} in:\n${await this.text()}`, () => this.shows(text));
  }

  seeNo(text) {
    return eventually(async () => `no ${text} in:\n${await this.text()}`, async () => !(await this.shows(text)));
  }

  /** The middle of a button that shows, if there is one. */
  findButton(label) {
    return this.page.evaluate((label) => {
      const isMeant = (button) => button.offsetWidth && button.lastChild.textContent === label;
      const box = [...document.querySelectorAll("button")].find(isMeant)?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    }, label);
  }

  async tapAt([x, y]) {
    this.taps += 1;
    await (this.page.viewport().hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async tap(label) {
    const wanted = async () => `a button ${label} in:\n${await this.text()}`;
    await this.tapAt(await eventually(wanted, () => this.findButton(label)));
  }

  async tapCell(column, row) {
    const box = await (await this.page.$("#canvas")).boundingBox();
    const cell = box.width / (await this.page.evaluate(() => window.keptGrid.columns));
    await this.tapAt([box.x + (column + 0.5) * cell, box.y + (row + 0.5) * 2 * cell]);
  }

  async tapText(text) {
    await this.see(text);
    const rows = await this.rows();
    const row = rows.findIndex((line) => line.includes(text));
    await this.tapCell(rows[row].indexOf(text), row);
  }

  /** Into the real field, in place of any suggestion. */
  async type(text) {
    const field = await this.page.waitForSelector("#field", { visible: true });
    const { x, y } = await field.boundingBox();
    await this.tapAt([x + 150, y + 15]);
    await this.page.keyboard.type(text);
  }
}
