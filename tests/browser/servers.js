// The real binary, Caddy and `ssh`, each on loopback and in a folder of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BINARY = process.env.TEST_BINARY ?? inRepository("target/debug/arcade");
const PATIENCE_MS = 40000;

export async function eventually(what, holds) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const found = await holds();
    if (found) return found;
  }
  throw new Error(`waited in vain for ${typeof what === "function" ? await what() : what}`);
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class Arcade {
  home = mkdtempSync(join(tmpdir(), "arcade-"));
  #children = [];

  /** It stops when the test does. */
  static async start(test, ...flags) {
    const arcade = new Arcade();
    test.after(() => arcade.#remove());
    arcade.sshPort = await freePort();
    arcade.webListen = `127.0.0.1:${await freePort()}`;
    arcade.url = `http://${arcade.webListen}`;
    arcade.flags = ["--listen", `127.0.0.1:${arcade.sshPort}`, "--web-listen", arcade.webListen, ...flags];
    await arcade.boot();
    return arcade;
  }

  /** With deploy/Caddyfile in front, under a certificate of Caddy's own. */
  static async behindCaddy(test) {
    const port = await freePort();
    const url = `https://localhost:${port}`;
    const arcade = await Arcade.start(test, "--web-address", url, "--web-proxies", "127.0.0.1");
    const options = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1";
    const file = join(arcade.home, "Caddyfile");
    writeFileSync(file, `{\n${options}\n}\nimport ${inRepository("deploy/Caddyfile")}\n`);
    const env = { HOME: arcade.home, ARCADE_WEB_ADDRESS: url, ARCADE_WEB_LISTEN: arcade.webListen };
    const caddy = arcade.#spawn("caddy", ["run", "--config", file], { env: { PATH: process.env.PATH, ...env } });
    let log = "";
    caddy.stderr.on("data", (text) => (log += text));
    await eventually(() => `a certificate:\n${log}`, () => log.includes("certificate obtained"));
    return Object.assign(arcade, { url });
  }

  #spawn(program, words, options) {
    const child = spawn(program, words, options);
    this.#children.push(child);
    return child;
  }

  #remove() {
    this.#children.forEach((child) => child.kill("SIGKILL"));
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  async boot() {
    const words = ["serve", "--data-dir", join(this.home, "data"), ...this.flags];
    this.server = this.#spawn(BINARY, words, { stdio: ["ignore", "pipe", "ignore"] });
    for await (const line of createInterface(this.server.stdout)) {
      if (line.includes("Ctrl-C")) return;
    }
    throw new Error("the server did not start");
  }

  async stop() {
    this.server.kill("SIGTERM");
    await once(this.server, "exit");
  }

  admin(line) {
    return execFileSync(BINARY, [...line.split(" "), "--data-dir", join(this.home, "data")], { encoding: "utf8" });
  }

  /** A guest in line mode, who makes some move whenever they have one. */
  sshPlayer(command) {
    const options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"].flatMap((each) => ["-o", each]);
    const words = ["-F", "/dev/null", "-T", "-p", this.sshPort, ...options, "guest@127.0.0.1", `${command} --json`];
    const ssh = this.#spawn("ssh", words);
    const events = [];
    createInterface(ssh.stdout).on("line", (line) => {
      const event = JSON.parse(line);
      events.push(event);
      if (event.moves?.length) ssh.stdin.write(`${event.moves[Math.floor(Math.random() * event.moves.length)]}\n`);
    });
    ssh.stdin.on("error", () => {});
    const find = (kind) => events.find(({ event }) => event === kind);
    return { events, find, until: (kind) => eventually(`the event ${kind}`, () => find(kind)) };
  }
}

/** A way to a port that can be made to swallow everything, with neither end being told. */
export async function fragileRelay(test, port, target) {
  const sockets = [];
  let isCut = false;
  const server = createServer((near) => {
    const far = connect(target, "127.0.0.1");
    sockets.push(near, far);
    [near, far].forEach((socket) => socket.on("error", () => isCut || near.destroy()));
    if (isCut) near.destroy();
    else near.pipe(far).pipe(near);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  test.after(() => {
    server.close();
    sockets.forEach((socket) => socket.destroy());
  });
  return {
    cut() {
      isCut = true;
      sockets.forEach((socket) => socket.unpipe().resume());
    },
    /** What was cut is reset, or a browser might send its next request down it. */
    mend() {
      sockets.splice(0).forEach((socket) => socket.destroy());
      isCut = false;
    },
  };
}
