// Plays the example in Chromium. PROJECT names a folder where the package is installed, QUARRY the
// command, and CHROMIUM the browser. Screenshots are saved in the folder that SHOTS names, if it does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, preview } from "vite";

const { PROJECT = "", QUARRY = "", CHROMIUM, SHOTS } = process.env;
const root = join(PROJECT, "example");
cpSync("example", root, { recursive: true, filter: (path) => !path.includes("node_modules") });
const phaser = join(PROJECT, "node_modules", "phaser");
if (!existsSync(phaser)) symlinkSync(resolve("node_modules/phaser"), phaser);

await build({ root, logLevel: "error", build: { minify: false } });
cpSync(join(PROJECT, "node_modules", "quarry-maps"), join(root, "dist", "plain"), { recursive: true });
writeFileSync(join(root, "dist", "plain.html"), '<script type="importmap">{"imports": {"quarry-maps": "/plain/src/browser.js"}}</script>');
const server = await preview({ root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
const url = server.resolvedUrls?.local[0];

const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-webgl", "--disable-webgl2"] });
const page = await browser.newPage({ viewport: { width: 1000, height: 610 } });
page.setDefaultTimeout(180_000);
/** @type {unknown[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(error.stack));

after(async () => {
  await browser.close();
  await server.close();
  assert.deepEqual(faults, []);
});

/**
 * Waits for the line under the game to match, and returns the match.
 * @param {RegExp} pattern
 */
async function status(pattern) {
  const line = page.getByRole("status");
  try {
    return /** @type {RegExpExecArray} */ (pattern.exec(await line.filter({ hasText: pattern }).innerText()));
  } catch {
    return assert.fail(`waited for ${pattern}, and the page says: ${await line.innerText()} ${faults}`);
  }
}

/** @param {string} name */
const shoot = (name) => SHOTS && page.screenshot({ path: join(SHOTS, `${name}.png`) });

/** @param {string} text */
const open = (text) => page.locator("#files").setInputFiles({ name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from(text) });

/** @param {string} name Of the screenshot. */
async function playProof(name) {
  await page.keyboard.press("p");
  const [, frames] = await status(/the proof, which is (\d+) frames/);
  if (SHOTS) await page.waitForTimeout(3200);
  await shoot(name);
  const [, fate, taken] = await status(/(finished|died) after (\d+) frames/);
  assert.equal(fate, "finished");
  assert.ok(Math.abs(Number(taken) - Number(frames)) <= 1, `the proof has ${frames} frames, and Phaser took ${taken}`);
}

/** @param {string} args @returns {string[]} The files that the command has made. */
function generate(args) {
  const out = join(root, "made");
  execFileSync(QUARRY, `generate levels --legend legend.json --rule platformer --force --out made ${args}`.split(" "), { cwd: root });
  return readdirSync(out).map((name) => join(out, name));
}

test("a generated level is proven, and its proof finishes it in Phaser's physics", async () => {
  await page.goto(`${url}?seed=1`);
  const [, jumps] = await status(/Seed 1: proven. Jumps needed: (\d+)/);
  assert.ok(Number(jumps) >= 4);
  await playProof("proof");
});

test("the keys move the player", async () => {
  await open("S-o-G\n#####\n");
  await status(/mine.txt: proven/);
  await page.keyboard.down("ArrowRight");
  await status(/finished after \d+ frames. Coins: 1/);
  await page.keyboard.up("ArrowRight");
});

test("a level from the command can be played, as text or from Tiled", async () => {
  await page.locator("#files").setInputFiles(generate("--seed 2 --size 40x14"));
  await status(/map-0001.txt: proven/);
  await playProof("opened");
  const tiled = generate("--seed 3 --size 40x14 --format tmj --embed-tilesets").filter((name) => name.endsWith(".tmj"));
  await page.locator("#files").setInputFiles(tiled);
  await status(/map-0001.tmj: proven/);
  await page.locator("#files").setInputFiles({ name: "level.json", mimeType: "application/json", buffer: readFileSync(tiled[0]) });
  await status(/level.json: proven/);
});

test("a level that cannot be finished, or read, says why", async () => {
  await open(`S${"-".repeat(12)}G\n#${"~".repeat(12)}#\n`);
  await status(/mine.txt: not proven: .+/);
  await open("###\n#\n###\n");
  await status(/mine.txt:2: /);
});

test("the guards find and catch a player who stands still", async () => {
  await page.keyboard.press("g");
  await status(/turn 0/);
  await page.keyboard.press("ArrowRight", { delay: 50 });
  await status(/turn ([6-9]|\d\d)/);
  await shoot("guards");
  await status(/caught/);
});

test("with no bundler, a worker makes the same map as the page, and can be cancelled", async () => {
  await page.goto(`${url}plain.html`);
  const outcome = await page.evaluate(async () => {
    const { load, startWorker } = await import("quarry-maps");
    const worker = await startWorker();
    const examples = [{ text: "######\n#....#\n#.##.#\n#....#\n######" }];
    const model = await worker.learn({ examples });
    const control = new AbortController();
    const options = { signal: control.signal, onProgress: () => control.abort("enough") };
    const cancelled = await model.generate({ width: 2000, height: 2000, rules: [{ rule: "walk" }] }, options).catch(String);
    const maps = [await model.generate({ seed: 1 }), (await load()).learn({ examples }).generate({ seed: 1 })];
    return { cancelled, maps, missing: await load({ wasm: "/none.wasm" }).catch(String) };
  });
  assert.equal(outcome.cancelled, "enough");
  assert.deepEqual(outcome.maps[0], outcome.maps[1]);
  assert.match(String(outcome.missing), /is not at \/none.wasm/);
});
