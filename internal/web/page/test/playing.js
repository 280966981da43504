// What the tests of the games share.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Workshop } from "./harness.js";

export const inProject = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
export const inData = (path) => join(process.env.QUARRY_DATA, path);

export async function open(t, ...args) {
  const w = await Workshop.open(...args);
  t.after(() => w.close());
  return w;
}

/** Goes to a game by its key, on the first example whose name has some text. */
export async function play(w, example, game) {
  await w.page.keyboard.press("3");
  await w.page.keyboard.press(game);
  await w.set("Map", await w.control("Map").locator("option:not([value='-1'])", { hasText: example }).first().getAttribute("value"));
  await w.idle();
}

/** Opens one text map with its legend, and goes to a game. */
export async function openMap(t, rows, legend, game) {
  const files = { "level.txt": `${rows.join("\n")}\n`, "legend.json": JSON.stringify({ version: 2, ...legend }) };
  const w = await open(t, files, "level.txt", "--legend", "legend.json");
  await play(w, "level.txt", game);
  return w;
}

/** Returns the JSON that the program prints in the workshop's folder. */
export function ask(w, ...args) {
  return JSON.parse(execFileSync(process.env.QUARRY, [...args, "--json"], { cwd: w.dir, stdio: "pipe" }));
}

/** Returns the map as it is drawn. */
export function picture(w) {
  return w.page.locator(".stage canvas").evaluate((canvas) => canvas.toDataURL());
}

/** Returns the share of the map's pixels that are dark. */
export function darkness(w) {
  return w.page.locator(".stage canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [dark, all] = [0, 0];
    for (let i = 0; i < data.length; i += 4) {
      all += data[i + 3] > 0;
      dark += data[i + 3] > 0 && data[i] + data[i + 1] + data[i + 2] < 3 * 130;
    }
    return dark / all;
  });
}

/** Presses keys together, and lets them go. */
export async function chord(w, ...keys) {
  // In one task, since the page would not take two slow calls of the driver's as one press.
  await w.page.evaluate((codes) => {
    for (const type of ["keydown", "keyup"])
      for (const code of codes) document.body.dispatchEvent(new KeyboardEvent(type, { code, key: code, bubbles: true }));
  }, keys);
}
