// Makes and proves the levels, in a worker, so that the game never stops for it.

import { load, startWorker } from "quarry-maps";
import legend from "../legend.json";

/** @typedef {import("quarry-maps").MapCells} MapCells */
/** @typedef {{name: string, rows: string[], verdict: import("quarry-maps").CheckResult}} Level */
/** @typedef {{seed: number, map: MapCells, quarry: import("quarry-maps").Quarry}} Yard */

const worker = startWorker();

/** @param {Record<string, string>} texts @param {object} meanings */
async function learn(texts, meanings) {
  const examples = Object.entries(texts).map(([name, text]) => ({ name, text }));
  return (await worker).learn({ examples, legend: meanings });
}

const levelModel = learn(import.meta.glob("../levels/*.txt", { query: "?raw", import: "default", eager: true }), legend);
const yardModel = learn(import.meta.glob("../yards/*.txt", { query: "?raw", import: "default", eager: true }), {
  tiles: { "#": ["solid"], ".": [], S: ["start"], G: ["goal"] },
});

/**
 * Returns a level that the legend's movement can finish, with at least 4 jumps and none that is very hard to time.
 * @param {number} seed
 * @param {AbortSignal} signal
 */
export async function generateLevel(seed, signal) {
  const rules = [{ rule: "platformer", jumps: "4..", slack: "8.." }];
  const { map } = await (await levelModel).generate({ width: 80, height: 14, seed, rules }, { signal });
  return prove(`Seed ${seed}`, map, signal);
}

/** @type {Promise<import("quarry-maps").Quarry> | undefined} */
let onThisThread;

/**
 * Returns a yard with a long way from its start to its gate, and a Quarry that the scene can call in each frame.
 * @param {number} seed
 * @param {AbortSignal} signal
 * @returns {Promise<Yard>}
 */
export async function generateYard(seed, signal) {
  const { map } = await (await yardModel).generate({ width: 30, height: 14, seed, rules: [{ rule: "walk", length: "28.." }] }, { signal });
  onThisThread ??= load();
  return { seed, map, quarry: await onThisThread };
}

/**
 * Returns the level in some files: a map, and perhaps its legend and its tilesets.
 * @param {File[]} chosen
 * @param {AbortSignal} signal
 */
export async function openLevel(chosen, signal) {
  const files = await Promise.all(chosen.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
  const mapFile = files.find(isMap);
  if (!mapFile) throw new Error("Choose a map that ends in .txt, .csv, .tmx or .tmj, or Tiled's map in .json.");
  const legendFile = files.find((file) => /\.json$/i.test(file.name) && !isFromTiled(file));
  const meanings = legendFile ? { legendFile } : { legend: /\.txt$/i.test(mapFile.name) ? legend : undefined };
  const { map } = await (await worker).read({ map: mapFile, ...meanings, files }, { signal });
  return prove(mapFile.name, map, signal);
}

/** @typedef {{name: string, bytes: Uint8Array}} Chosen */

/** @param {Chosen} file @param {string} key */
const hasKey = ({ bytes }, key) => new TextDecoder().decode(bytes).includes(`"${key}"`);

/** Tiled's maps and tilesets may end in .json, as legends do. @param {Chosen} file */
const isFromTiled = (file) => hasKey(file, "tilewidth");

/** @param {Chosen} file */
function isMap(file) {
  if (/\.json$/i.test(file.name)) return isFromTiled(file) && hasKey(file, "tilesets");
  return /\.(txt|csv|tmx|tmj)$/i.test(file.name);
}

/**
 * Puts a map in the game's own tiles, and checks just that. So the proof never uses what the game lacks, such as ladders.
 * @param {string} name
 * @param {MapCells} map
 * @param {AbortSignal} signal
 * @returns {Promise<Level>}
 */
async function prove(name, map, signal) {
  const tags = map.tiles.map((tile) => [...map.tags[tile]]);
  for (const object of map.objects ?? []) {
    const cells = object.tags?.includes("start") ? [object.at] : object.cells;
    for (const [x, y] of cells) tags[y * map.width + x].push(...(object.tags ?? []));
  }
  const letters = tags.map(letterOf).join("");
  const rows = Array.from({ length: map.height }, (_, y) => letters.slice(y * map.width, (y + 1) * map.width));
  const request = { map: { name: "level.txt", text: rows.join("\n") }, legend, rules: [{ rule: "platformer" }] };
  return { name, rows, verdict: await (await worker).check(request, { signal }) };
}

/** @param {string[]} tags */
function letterOf(tags) {
  /** @param {string} tag */
  const has = (tag) => tags.includes(tag);
  if (has("moving")) return "-";
  if (has("start")) return "S";
  if (has("goal") || has("exit")) return "G";
  if (has("deadly") || (has("hazard") && !has("solid"))) return has("water") ? "~" : "^";
  if (has("solid")) return has("crate") ? "B" : "#";
  if (has("solidtop")) return "=";
  if (has("collectable")) return "o";
  if (has("tree")) return "t";
  return has("flower") ? "v" : "-";
}
