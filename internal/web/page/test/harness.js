// Starts a workshop and a browser on it. QUARRY names the program. FIREFOX names the browser or, if it is not set, CHROMIUM does.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

const { FIREFOX, CHROMIUM } = process.env;
const patience = 1000 * (process.env.PATIENCE ?? 120); // ms, for anything that a test waits for
const firstSeed = Number(process.env.SEED ?? 1); // of the page's own seeds; every test is to pass with any

/** The tests share a browser, since Firefox is slow to start. It ends soon after its last page does. */
const browser = {
  launch() {
    this.downloads = mkdtempSync(join(tmpdir(), "downloads-"));
    const firefoxUserPrefs = { "browser.download.alwaysOpenPanel": false }; // The panel would take the focus.
    // The channel says that Firefox is as it was released, and is to be driven over WebDriver BiDi.
    if (FIREFOX)
      return firefox.launch({ executablePath: FIREFOX, channel: "moz-firefox", downloadsPath: this.downloads, firefoxUserPrefs });
    return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  },

  async newPage() {
    clearTimeout(this.ending);
    this.running ??= this.launch();
    return (await this.running).newPage({ viewport: { width: 1360, height: 860 } });
  },

  async closePage(page) {
    await page.close();
    this.ending = setTimeout(async () => {
      const { running, downloads } = this;
      this.running = undefined;
      await (await running).close();
      rmSync(downloads, { recursive: true, force: true });
    }, 2000);
  },

  /** Moves the next file that a page downloads into a folder, and returns its name. */
  async download(page, dir) {
    if (!FIREFOX) {
      const file = await page.waitForEvent("download");
      await file.saveAs(join(dir, file.suggestedFilename()));
      return file.suggestedFilename();
    }
    // Firefox gives no id to a download from memory, so the driver does not tell of it.
    for (const end = Date.now() + patience; Date.now() < end; await sleep(50)) {
      const [name, ...parts] = readdirSync(this.downloads);
      if (!name || parts.length > 0 || name.endsWith(".part") || !statSync(join(this.downloads, name), { throwIfNoEntry: false })?.size)
        continue;
      renameSync(join(this.downloads, name), join(dir, name));
      return name;
    }
    assert.fail("nothing was downloaded");
  },
};

/** For a screenshot the driver adds a style, which the page's policy refuses. Firefox reports that as an error. */
const byScreenshot = (error) => process.env.SHOTS && error.message.includes("style-src-elem");

/** Runs in the page, and returns the middle of a cell. It goes by the readout, down the canvas's middle and then along the row. */
function findCell(canvas, cell) {
  const { left, top, right, bottom } = canvas.getBoundingClientRect();
  const at = [Math.round((left + right) / 2), 0];
  const point = () => canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: at[0], clientY: at[1] }));
  for (const [axis, from, to] of [
    [1, top, bottom],
    [0, left, right],
  ]) {
    const hits = [];
    for (at[axis] = Math.ceil(from); at[axis] < to; at[axis]++) {
      point();
      if (document.querySelector(".readout").textContent.split(",")[axis] === String(cell[axis])) hits.push(at[axis]);
    }
    if (hits.length === 0) return null;
    at[axis] = hits[hits.length >> 1];
  }
  point(); // The mouse may be there already, and then Firefox does not move it.
  return at;
}

export class Workshop {
  /** Opens a workshop in a new folder that holds some files. */
  static async open(files = {}, ...args) {
    const w = new Workshop();
    w.dir = mkdtempSync(join(tmpdir(), "workshop-"));
    for (const [name, data] of Object.entries(files)) w.write(name, data);
    const url = await w.serve("0", args);
    w.page = await browser.newPage();
    w.page.setDefaultTimeout(patience);
    w.faults = [];
    w.page.on("pageerror", (error) => byScreenshot(error) || w.faults.push(error.stack));
    w.page.on("request", (request) => /^https?:/.test(request.url()) && !request.url().startsWith(url) && w.faults.push(request.url()));
    w.page.on("dialog", (dialog) => dialog.accept());
    await w.page.addInitScript((seed) => {
      let state = seed; // so that a run can be repeated
      Math.random = () => {
        state = (state * 48271) % 2147483647;
        return state / 2147483647;
      };
    }, firstSeed);
    await w.page.goto(url);
    await w.page.locator("#side section").first().waitFor();
    return w;
  }

  async serve(port, args) {
    this.server = spawn(process.env.QUARRY, ["workshop", "--port", port, "--json", ...args], {
      cwd: this.dir,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const end = this.server.kill.bind(this.server, "SIGTERM");
    process.on("exit", end); // even if a script fails before it closes the workshop
    this.server.on("exit", () => process.off("exit", end));
    return JSON.parse(await once(this.server.stdout, "data")).url;
  }

  /** Puts a new server at the page's address. */
  async restart(...args) {
    this.server.kill();
    await once(this.server, "exit");
    await this.serve(new URL(this.page.url()).port, args);
  }

  async close() {
    await this.shoot("last");
    await browser.closePage(this.page);
    this.server.kill();
    rmSync(this.dir, { recursive: true });
    assert.deepEqual(this.faults, []);
  }

  write(name, data) {
    writeFileSync(join(this.dir, name), data);
  }

  read(name) {
    return readFileSync(join(this.dir, name), "utf8");
  }

  async idle() {
    await this.page.locator("body[aria-busy=false]").waitFor();
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  control(name) {
    return this.page.getByLabel(name, { exact: true }).first();
  }

  async click(name) {
    await this.control(name).click();
    await this.idle();
  }

  async set(name, value) {
    const control = this.control(name);
    const type = await control.evaluate((element) => element.type);
    if (type === "select-one") await control.selectOption(value);
    else if (type === "range") await control.fill(String(value));
    else await this.type(name, value);
    await this.page.evaluate(() => document.activeElement.blur());
  }

  /** Types over what a box holds, and stays in it. In Firefox, a box that the driver fills tells of no change. */
  async type(name, value) {
    await this.control(name).selectText();
    await this.page.keyboard.type(String(value));
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.idle();
  }

  text(selector) {
    return this.page.locator(selector).first().textContent();
  }

  until(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  /** Clicks a button, keeps the file that it gives, and returns its text. */
  async download(name) {
    const [file] = await Promise.all([browser.download(this.page, this.dir), this.control(name).click()]);
    return this.read(file);
  }

  /** Runs the command that is shown, with the files that it offers and perhaps some more flags. */
  async repeat(flags = "") {
    const command = `${await this.text("#command")} ${flags}`;
    for (const name of await this.page.locator("#files button", { hasText: "↓" }).allTextContents()) await this.download(name);
    rmSync(join(this.dir, "maps"), { recursive: true, force: true });
    return String(execSync(command, { cwd: this.dir, stdio: "pipe", env: { PATH: `${dirname(process.env.QUARRY)}:${process.env.PATH}` } }));
  }

  /** Moves the mouse to a cell. Its row must cross the middle of the screen, and no button may be down. */
  async pointAt(cell) {
    const at = await this.page.locator(".stage canvas").evaluate(findCell, cell);
    assert.ok(at, `cell ${cell} is not on the screen`);
    await this.page.mouse.move(...at);
    assert.equal(await this.text(".readout"), String(cell));
    return at;
  }

  async drag(from, to = from) {
    const end = await this.pointAt(to);
    await this.pointAt(from);
    await this.page.mouse.down();
    if (to !== from) await this.page.mouse.move(...end);
    await this.page.mouse.up();
    await this.idle();
  }

  /** Saves a screenshot, if SHOTS names a folder. */
  async shoot(name) {
    if (process.env.SHOTS) await this.page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
  }
}
