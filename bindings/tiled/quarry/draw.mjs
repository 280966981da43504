// The actions "Redraw selection" and "New map like this".

import { apply } from "./apply.mjs";
import { boundsOf, selectedCells } from "./cells.mjs";
import { fileOf, freeName, mapOf, writeText } from "./files.mjs";
import { serve } from "./serve.mjs";
import { lessonOf, rulesOf, seedOf, subjectOf } from "./settings.mjs";
import { tell } from "./tell.mjs";

/** The handle of the first model that a process learns. */
const model = 1;

/**
 * Draws the selected cells again, as one undo step.
 * @param {TileMap} map
 */
export function redraw(map) {
  const cells = selectedCells(map);
  if (cells.length === 0) {
    throw new Error("Select the cells to draw again first, with Rectangular Select or the Magic Wand.");
  }
  const subject = subjectOf(map);
  const seed = seedOf(map);
  const request = { call: "redraw", model, map: subject.map, name: subject.map.name, cells, seed, rules: rulesOf(map, subject) };
  const result = serve([lessonOf(map, subject), request])[1];
  apply(map, mapOf(result.file), cells);
  tiled.log(`Quarry: drew with the seed ${seed}`);
  if (fileOf(map).text === subject.map.text) {
    tell(["The selection came out as it was, since little else fits there. Try again, select more, or add examples."]);
  }
}

/**
 * Saves a new map of the same size beside the open one, and opens it.
 * @param {TileMap} map
 */
export function newMap(map) {
  const subject = subjectOf(map);
  const seed = seedOf(map);
  const { width, height } = boundsOf(map);
  const name = freeName(subject.map.name);
  const request = { call: "generate", model, name, width, height, seed, rules: rulesOf(map, subject) };
  const result = serve([lessonOf(map, subject), request])[1];
  writeText(name, result.file.text);
  tiled.open(name);
  tiled.log(`Quarry: drew with the seed ${seed}`);
  if (result.to_fill) {
    tell(["These fields still have an example's value, for you to fill in:"].concat(result.to_fill));
  }
}
