// The page in real browsers. .ci/run installs them, and runs this after `cargo test` has built the binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { Arcade, eventually, fragileRelay, freePort } from "./servers.js";
import { DESKTOP, PHONE, Tab, launch } from "./tab.js";

/** A friend over SSH sends an invite, and a newcomer opens its link on a phone. */
async function takeUpInvite(browser, arcade, game) {
  const friend = arcade.sshPlayer(`play ${game} --invite --name ann`);
  const tab = await Tab.open(browser, (await friend.until("waiting")).url);
  await tab.see("ann invites you");
  await tab.tap("Play");
  await tab.tap("take this name");
  await tab.see("menu");
  return { friend, tab };
}

async function inLobby(browser, arcade, viewport) {
  const tab = await Tab.open(browser, arcade.url, viewport);
  await tab.tap("take this name");
  await tab.see("Settings");
  return tab;
}

async function roll(tab) {
  const place = await tab.findButton("roll");
  if (place) await tab.tapAt(place);
}

/** Any card, by the letters above the table and the numbers beside it. */
async function turnACard(tab) {
  const rows = await tab.rows();
  const anyOf = (signs) => signs[Math.floor(Math.random() * signs.length)];
  const column = rows.find((row) => /a +b +c +d/.test(row))?.indexOf(anyOf("abcd"));
  const number = new RegExp(`^[ ▀▄]*${anyOf("1234")}[ ▀▄>]`);
  const row = rows.findIndex((line) => number.test(line));
  if (column && row >= 0) await tab.tapCell(column, row);
}

for (const program of ["chromium", "firefox-esr"]) {
  for (const [way, start, game, move] of [
    ["directly", Arcade.start, "memory", turnACard],
    ["through Caddy", Arcade.behindCaddy, "boat-race", roll],
  ]) {
    test(`${program} plays ${game} by touch against ssh, ${way}`, async (t) => {
      const { friend, tab } = await takeUpInvite(await launch(t, program), await start(t), game);
      while (!friend.find("end")) {
        const heard = friend.events.length;
        await eventually("a move", async () => friend.events.length > heard || (await move(tab)));
      }
      assert.equal(friend.find("end").reason, "finished");
      await tab.see("board");
      assert.deepEqual(tab.errors, []);
    });
  }
}

test("a phone joins a party by its link, and comes back to its run after a restart", async (t) => {
  const arcade = await Arcade.start(t);
  const browser = await launch(t, "chromium");
  const leader = await inLobby(await browser.createBrowserContext(), arcade, DESKTOP);
  await leader.tapText("With friends");
  await leader.tapText("Party: ");
  await leader.see("/j/");
  const tab = await Tab.open(browser, (await leader.text()).match(/http\S+\/j\/\w+/)[0]);
  await tab.tap("Join");
  await tab.tap("take this name");
  await tab.see("You are in.");
  await leader.tap("start");
  await tab.tap("roll");
  await tab.see("sail");
  await arcade.stop();
  await tab.see("Trying again");
  await arcade.boot();
  await tab.seeNo("Trying again");
  await tab.tap("sail");
  await tab.see("roll");
  await tab.see("0 of 2 done");
  assert.deepEqual(tab.errors, []);
});

test("a phone's page fits either way up, with buttons of 40 px, and chat is a real field", async (t) => {
  const { friend, tab } = await takeUpInvite(await launch(t, "chromium"), await Arcade.start(t), "boat-race");
  await tab.tap("chat");
  await tab.type("héllo <b> 😀");
  await tab.tap("send");
  assert.equal((await friend.until("chat")).text, "héllo <b> 😀");
  await tab.tap("menu");
  await tab.tapText("Resign");
  await tab.tap("lobby");
  await tab.see("Settings");
  for (const [width, height] of [[360, 640], [640, 360]]) {
    await tab.page.setViewport({ ...PHONE, width, height });
    await eventually("a new size", async () => ((await tab.rows()).length > 24) === height > width);
    const boxes = await tab.page.$$eval("#canvas, #buttons button", (all) =>
      all.map((each) => each.getBoundingClientRect().toJSON()),
    );
    assert.equal(boxes.length, 10);
    for (const box of boxes) {
      assert.ok(box.height >= 40 && box.right <= width && box.bottom <= height, JSON.stringify(box));
    }
  }
});

test("the page is back in its seat after a dead link, a restart and the Back button", async (t) => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const arcade = await Arcade.start(t, "--web-address", url);
  const relay = await fragileRelay(t, port, Number(arcade.webListen.split(":")[1]));
  const tab = await Tab.open(await launch(t, "chromium"), `${url}/daily/boat-race`);
  await tab.tap("Play today's deal");
  await tab.tap("take this name");
  await tab.tapText("Begin my attempt");
  await tab.see("Your turn");
  relay.cut();
  await tab.page.keyboard.press("Escape");
  await tab.see("Trying again");
  await tab.page.keyboard.press("Escape");
  relay.mend();
  await tab.seeNo("Trying again");
  assert.ok(!(await tab.shows("Keep playing")));
  await arcade.stop();
  await tab.see("Trying again");
  await arcade.boot();
  await tab.seeNo("Trying again");
  await tab.page.goto(`${url}/top`);
  await tab.page.goBack();
  await tab.see("Daily Boat Race");
  await tab.seeNo("…");
  await tab.page.keyboard.press("Escape");
  await tab.see("Keep playing");
});

test("a second tab takes the seat, and the first waits for a press", async (t) => {
  const [browser, arcade] = [await launch(t, "chromium"), await Arcade.start(t)];
  const { tab: first } = await takeUpInvite(browser, arcade, "boat-race");
  const second = await Tab.open(browser, arcade.url);
  await second.see("menu");
  await first.page.bringToFront();
  await first.see("open in another tab");
  await first.tap("Back to the arcade");
  await second.see("open in another tab");
  await first.see("Boat Race");
});

test("the QR codes of an invite and of a projector lead to their pages", async (t) => {
  const [browser, arcade] = [await launch(t, "chromium"), await Arcade.start(t)];
  const scan = async (tab) => {
    const path = join(arcade.home, "screen.png");
    await tab.page.evaluate(() => new Promise(requestAnimationFrame));
    await tab.page.screenshot({ path });
    return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path], { encoding: "utf8" }).trim();
  };
  const tab = await inLobby(browser, arcade, DESKTOP);
  await tab.tap("more");
  await tab.tapText("Invite");
  await tab.see("Send your friend");
  assert.match(await (await fetch(await scan(tab))).text(), /invites you to Boat Race/);
  const { url } = JSON.parse(arcade.admin("tournament create memory --for 5m --in 5m --json"));
  const projector = await Tab.open(browser, url, DESKTOP);
  await projector.tap("Watch");
  await projector.see("To play, open");
  assert.equal(await scan(projector), url);
});

test("keys typed as a field opens are not lost, and a call shows in the title", async (t) => {
  const arcade = await Arcade.start(t);
  const tab = await inLobby(await launch(t, "chromium"), arcade, DESKTOP);
  await tab.page.keyboard.type("tgood ");
  await tab.page.waitForSelector("#field:focus");
  await tab.page.keyboard.type("morning\n");
  await tab.see("player good morning");
  arcade.admin("announce Lunch");
  await eventually("the title", async () => (await tab.page.title()).includes("Lunch"));
});

test("line mode is a live region with a field", async (t) => {
  const tab = await Tab.open(await launch(t, "chromium"), `${(await Arcade.start(t)).url}/text`);
  await tab.see("Welcome to the arcade");
  await tab.page.type("#line", "name bo\nsay <i>hi</i>\n");
  await tab.see("bo says: <i>hi</i>");
  assert.match(await tab.page.$eval("[role=log]", (log) => log.textContent), /You are bo, by the key web:/);
  assert.deepEqual(tab.errors, []);
});
