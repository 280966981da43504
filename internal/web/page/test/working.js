// What the tests of setting up, opening and editing share.

import { readFileSync } from "node:fs";
import { inProject } from "./playing.js";

export const rows = (text) => text.trim().split("\n");
export const room = (mark) => ["XXXXXXXXX", "X.......X", `X..${mark}X...X`, "X.......X", "X.......X", "XXXXXXXXX", ""].join("\n");
export const walls = JSON.stringify({ tiles: { X: ["solid"], ".": [] } });

/** Returns some files of one of the project's examples, by their names. */
export function filesOf(example, ...names) {
  return Object.fromEntries(names.map((name) => [name, readFileSync(inProject(`examples/${example}/${name}`))]));
}

export const village = () => filesOf("village", "thornby.tmx", "village.tsx", "village.png", "legend.json");

/** Goes to the sheet, and asks for few maps. */
export async function few(w, count = 1) {
  await w.page.keyboard.press("1");
  await w.set("How many", count);
  await w.idle();
}

/** Shows one map of a built-in set, and opens it. */
export async function first(w, set, button = "Edit map-0001") {
  await w.page.keyboard.press("1");
  await w.set("Learn from", set);
  await w.until(".example", { dungeon: "crypt", meadow: "lake", island: "harbour" }[set]); // not one of the last set's
  await few(w);
  await w.page.locator(".made").first().getByLabel(button).click();
  await w.idle();
}

export async function choose(w, ...names) {
  const [picker] = await Promise.all([w.page.waitForEvent("filechooser"), w.control("Open files…").click()]);
  await picker.setFiles(names.map((name) => `${w.dir}/${name}`));
}

/** Returns the tiles of a Tiled map's file, layer by layer. */
export function layersOf(tmx) {
  return [...tmx.matchAll(/<data encoding="csv">([^<]*)/g)].map(([, csv]) => csv.split(",").map(Number));
}

/** Returns the class and the place in pixels of each object of a Tiled map's file, sorted. */
export function objectsOf(tmx) {
  const attribute = (tag, name) => tag.match(new RegExp(` ${name}="([^"]*)"`))?.[1];
  return [...tmx.matchAll(/<object [^>]*>/g)].map(([tag]) => ["type", "x", "y"].map((name) => attribute(tag, name)).join(" ")).sort();
}

/** Counts the pixels on screen that have the green of a start's sign. */
export function startPixels(w) {
  return w.page.locator(".stage canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += Math.hypot(data[i] - 25, data[i + 1] - 167, data[i + 2] - 129) < 6;
    return count;
  });
}
