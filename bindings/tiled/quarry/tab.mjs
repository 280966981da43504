// Opens a new map in a tab of its own, unsaved, as one undo step.
//
// A map that a script opens without a file has no selection in Tiled 1.8, so it could not be checked or
// redrawn. So the tab is opened from a blank file, which is removed again if the map is never saved.

import { apply } from "./apply.mjs";
import { boundsOf, cellsIn, layersOf } from "./cells.mjs";
import { mapOf, readText, writeMap } from "./files.mjs";

/**
 * The text of each blank file, by its path.
 * @type {Map<string, string>}
 */
const blanks = new Map();

/** @param {import("./files.mjs").MapFile} file Its name must be free. */
export function openNew(file) {
  const drawn = mapOf(file);
  const cells = cellsIn(boundsOf(drawn));
  const blank = mapOf(file);
  for (const layer of layersOf(blank)) {
    erase(layer, cells);
  }
  writeMap(blank, file.name);
  const map = /** @type {TileMap} */ (tiled.open(file.name));
  blanks.set(map.fileName, readText(file.name));
  apply(map, drawn, cells, "New map like this");
}

/**
 * @param {Layer} layer
 * @param {import("./cells.mjs").Point[]} cells
 */
function erase(layer, cells) {
  if (layer.isTileLayer) {
    const edit = /** @type {TileLayer} */ (layer).edit();
    for (const { x, y } of cells) {
      edit.setTile(x, y, null);
    }
    edit.apply();
  } else if (layer.isObjectLayer) {
    const group = /** @type {ObjectGroup} */ (layer);
    while (group.objectCount > 0) {
      group.removeObjectAt(0);
    }
  }
}

/**
 * Removes the blank files that no tab needs any more, since it is closing or was saved under another name.
 * @param {Asset} [closing]
 */
export function tidyBlanks(closing) {
  const staying = Array.from(tiled.openAssets).filter((asset) => asset !== closing);
  for (const [path, text] of Array.from(blanks)) {
    if (staying.some((asset) => asset.fileName === path)) {
      continue;
    }
    blanks.delete(path);
    if (File.exists(path) && readText(path) === text) {
      File.remove(path);
    }
  }
}
