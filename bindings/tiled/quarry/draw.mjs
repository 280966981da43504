// The actions "Redraw selection" and "New map like this".

import { apply } from "./apply.mjs";
import { boundsOf, selectedCells } from "./cells.mjs";
import { fileOf, freeName, mapOf } from "./files.mjs";
import { serve } from "./serve.mjs";
import { lessonOf, rulesOf, seedOf, subjectOf } from "./settings.mjs";
import { openNew } from "./tab.mjs";
import { describeWarning, tell } from "./tell.mjs";

/** The handle of the first model that a process learns. */
const model = 1;

/**
 * Draws the selected cells again, as one undo step.
 * @param {TileMap} map
 */
export function redraw(map) {
  const selected = selectedCells(map);
  if (selected.length === 0) {
    throw new Error("Select the cells to draw again first, with Rectangular Select or the Magic Wand.");
  }
  const bounds = boundsOf(map);
  const cells = selected.map(({ x, y }) => [x - bounds.x, y - bounds.y]);
  const subject = subjectOf(map);
  const seed = seedOf(map);
  const request = { call: "redraw", model, map: subject.map, name: subject.map.name, cells, seed, rules: rulesOf(map, subject) };
  const [learned, result] = serve([lessonOf(map, subject), request]);
  apply(map, mapOf(result.file), selected, "Redraw selection");
  logRun(learned, seed);
  if (fileOf(map).text === subject.map.text) {
    tell(["The selection came out as it was, since little else fits there. Try again, select more, or add examples."]);
  } else if (result.notes) {
    tell(result.notes);
  }
}

/**
 * Opens a new map of the same size, which is not yet saved.
 * @param {TileMap} map
 */
export function newMap(map) {
  const subject = subjectOf(map);
  const seed = seedOf(map);
  const { width, height } = boundsOf(map);
  const name = freeName(subject.map.name);
  const request = { call: "generate", model, name, width, height, seed, rules: rulesOf(map, subject) };
  const [learned, result] = serve([lessonOf(map, subject), request]);
  openNew(result.file);
  logRun(learned, seed);
  const toFill = result.fill ? ["These fields still have an example's value, for you to fill in:"].concat(result.fill) : [];
  const lines = (result.notes || []).concat(toFill);
  if (lines.length > 0) {
    tell(lines);
  }
}

/**
 * Writes in the Console what Quarry guessed or left out as it read the examples, and the seed.
 * @param {{notes: string[], assumed?: string[], warnings: import("./tell.mjs").Warning[]}} learned
 * @param {number} seed
 */
function logRun(learned, seed) {
  const lines = learned.warnings.map(describeWarning).concat(learned.assumed || [], learned.notes, `drew with the seed ${seed}`);
  tiled.log(`Quarry: ${lines.join("\n")}`);
}
