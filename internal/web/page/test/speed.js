// Prints how long a reroll takes to show, and how long frames take while a large map is panned.

import { Workshop } from "./harness.js";

const w = await Workshop.open();

async function edit(side) {
  await w.press("1");
  await w.set("How many", 1);
  await w.set("Width", side);
  await w.set("Height", side);
  await w.idle();
  await w.click("Edit map-0001");
}

function report(name, times) {
  times.sort((a, b) => a - b);
  for (const part of [50, 95]) console.log(`${times[Math.floor((times.length * part) / 100)].toFixed(1)} ms-${name}-p${part}`);
}

/** Times a press of R until the frame after the one that shows its map. */
function timeReroll() {
  return new Promise((done) => {
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key: "r" }));
    const wait = () =>
      document.body.ariaBusy === "true" ? requestAnimationFrame(wait) : setTimeout(() => done(performance.now() - start));
    requestAnimationFrame(wait);
  });
}

async function rerolls(name) {
  const times = [];
  for (let i = 0; i < 200; i++) times.push(await w.page.evaluate(timeReroll));
  report(name, times);
}

async function pan(name) {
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

await w.idle();
await edit(64);
await rerolls("reroll-whole");
await w.drag([20, 20], [35, 35]);
await rerolls("reroll-16x16");
await edit(512);
await pan("frame-whole");
for (let i = 0; i < 4; i++) await w.press("+");
await pan("frame-zoomed");
await w.shoot("large");
await w.close();
