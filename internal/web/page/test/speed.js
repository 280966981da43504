// Prints how long the first map of a sheet and a reroll take to show, and how long frames take while a large map is panned.

import { Workshop } from "./harness.js";
import { inData, inProject } from "./playing.js";

const withLegend = (path, legend) => [inData(path), "--legend", inProject(`testdata/legends/${legend}.json`)];
const games = {
  village: [inProject("examples/village"), "--legend", inProject("examples/village/legend.json")],
  town: withLegend("games/phaser/post-1/assets/tilemaps/tuxemon-town.json", "phaser-town"),
  tuxemon: withLegend("games/tuxemon/maps", "tuxemon"),
  manaworld: withLegend("games/manaworld/maps", "manaworld"),
  hawkthorne: withLegend("games/hawkthorne/maps", "hawkthorne"),
  ldtk: withLegend("ldtk/Typical_2D_platformer_example.ldtk", "ldtk-platformer"),
};
const rolls = 15;

function report(name, times) {
  times.sort((a, b) => a - b);
  for (const part of times.length > 1 ? [50, 95] : [50]) {
    console.log(`${times[Math.floor((times.length * part) / 100)].toFixed(1)} ms-${name}-p${part}`);
  }
}

/** Returns the time from the page's address being opened until a new map is on it. */
function timeFirstMap() {
  return new Promise((done) => {
    const wait = () => (document.querySelector(".made") ? done(performance.now()) : requestAnimationFrame(wait));
    wait();
  });
}

/** Times a press of R until the frame after the one that shows its map with all its art and its verdict. */
function timeReroll() {
  return new Promise((done) => {
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key: "r" }));
    const wait = () =>
      document.body.ariaBusy === "true" ? requestAnimationFrame(wait) : setTimeout(() => done(performance.now() - start));
    requestAnimationFrame(wait);
  });
}

async function rerolls(w, name, count, pause = 0) {
  const times = [];
  for (let i = 0; i < count; i++) {
    await w.page.waitForTimeout(pause);
    times.push(await w.page.evaluate(timeReroll));
  }
  report(name, times);
}

async function timeGame(name) {
  const w = await Workshop.open({}, ...games[name]);
  report(`${name}-first`, [await w.page.evaluate(timeFirstMap)]);
  const [width, height] = (await w.text("#command"))
    .match(/--size (\d+)x(\d+)/)
    .slice(1)
    .map(Number);
  await w.click("Edit map-0001");
  await rerolls(w, `${name}-whole`, 5);
  await rerolls(w, `${name}-whole-after-2s`, 3, 2000);
  const [x, y] = [(width >> 1) - 8, (height >> 1) - 8];
  await w.drag([x, y], [x + 15, y + 15]);
  await rerolls(w, `${name}-16x16`, rolls);
  await rerolls(w, `${name}-16x16-after-1s`, 5, 1000);
  await w.close();
}

async function pan(w, name) {
  await w.page.mouse.move(800, 400);
  await w.page.mouse.down({ button: "right" });
  await w.page.evaluate(() => {
    const gaps = [];
    const frame = (last) => requestAnimationFrame((now) => gaps.push(now - last) && frame(now));
    requestAnimationFrame(frame);
    window.gaps = gaps;
  });
  for (let i = 0; i < 240; i++) await w.page.mouse.move(800 + 480 * Math.sin(i / 20), 400 + 300 * Math.sin(i / 13));
  report(name, await w.page.evaluate(() => window.gaps));
  await w.page.mouse.up({ button: "right" });
}

async function timePanning() {
  const w = await Workshop.open({}, inProject("examples/dungeon"), "--legend", inProject("examples/dungeon/legend.json"));
  for (const [label, value] of Object.entries({ "How many": 1, Width: 512, Height: 512 })) await w.set(label, value);
  await w.idle();
  await w.click("Edit map-0001");
  await pan(w, "frame-whole");
  for (let i = 0; i < 4; i++) await w.press("+");
  await pan(w, "frame-zoomed");
  await w.close();
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : [...Object.keys(games), "pan"]) {
  await (name === "pan" ? timePanning() : timeGame(name));
}
