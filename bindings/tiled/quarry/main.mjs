// Adds Quarry's actions to Tiled's Map menu.

import { check } from "./check.mjs";
import { newMap, redraw } from "./draw.mjs";
import { lookBeside } from "./serve.mjs";
import { tidyBlanks } from "./tab.mjs";
import { tell } from "./tell.mjs";

lookBeside(FileInfo.path(__filename));
tiled.assetAboutToBeClosed.connect(tidyBlanks);
tiled.assetSaved.connect(() => tidyBlanks());

/**
 * Registers an action on the open map. Whatever stops it is told to the designer.
 * @param {string} id
 * @param {string} text
 * @param {(map: TileMap) => void} work
 */
function addAction(id, text, work) {
  const action = tiled.registerAction(id, () => {
    const asset = tiled.activeAsset;
    try {
      if (!asset || !asset.isTileMap || !asset.fileName) {
        throw new Error("Open a map, and save it once, so that Quarry can find its tilesets and its legend.");
      }
      work(/** @type {TileMap} */ (asset));
    } catch (error) {
      const message = /** @type {Error} */ (error).message;
      tiled.error(`Quarry: ${message}`, () => {});
      tell([message]);
    }
  });
  action.text = text;
  tiled.extendMenu("Map", [{ action: id, before: "MapProperties" }]);
}

addAction("QuarryRedraw", "Redraw selection", redraw);
addAction("QuarryNewMap", "New map like this", newMap);
addAction("QuarryCheck", "Check", check);
tiled.extendMenu("Map", [{ separator: true, before: "MapProperties" }]);
