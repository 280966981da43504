// Copies what Quarry drew into the open map.

import { layersOf } from "./cells.mjs";

/**
 * Makes a map like a changed copy of it, as one undo step. The copy loses its new objects.
 * @param {TileMap} map
 * @param {TileMap} drawn
 * @param {import("./cells.mjs").Point[]} cells the only ones whose tiles can differ
 * @param {string} text the step's name
 */
export function apply(map, drawn, cells, text) {
  const ownTile = tileFinder(map, drawn);
  asOneStep(map, text, () => {
    const added = [];
    for (const [layer, source] of pairLayers(map, drawn)) {
      if (layer.isTileLayer) {
        const edit = /** @type {TileLayer} */ (layer).edit();
        const tiles = /** @type {TileLayer} */ (source);
        for (const { x, y } of cells) {
          edit.setTile(x, y, ownTile(tiles.tileAt(x, y)), tiles.flagsAt(x, y));
        }
        edit.apply();
      } else if (layer.isObjectLayer) {
        added.push(takeNewObjects(/** @type {ObjectGroup} */ (layer), /** @type {ObjectGroup} */ (source)));
      }
    }
    for (const { layer, objects } of added) {
      addObjects(map, layer, objects, ownTile);
    }
  });
}

/**
 * Makes some changes as one undo step. Tiled would hide an error in them, and keep what was done before it.
 * @param {TileMap} map
 * @param {string} text
 * @param {() => void} change
 */
function asOneStep(map, text, change) {
  const error = map.macro(text, () => {
    try {
      change();
      return "";
    } catch (thrown) {
      return String(thrown);
    }
  });
  if (error) {
    map.undo();
    throw new Error(`Tiled refused the change, and the map is as it was. ${error}`);
  }
}

/**
 * Pairs each layer of the drawn map with the map's own, by its id. One that came from another
 * example is added to the map, over the rest.
 * @param {TileMap} map
 * @param {TileMap} drawn
 * @returns {[Layer, Layer][]}
 */
function pairLayers(map, drawn) {
  const own = new Map(layersOf(map).map((layer) => [layer.id, layer]));
  const sources = layersOf(drawn).filter((source) => own.has(source.id) || !isEmpty(source));
  return sources.map((source) => {
    let layer = own.get(source.id);
    if (!layer) {
      layer = source.isTileLayer ? new TileLayer(source.name) : new ObjectGroup(source.name);
      layer.setProperties(source.properties());
      map.addLayer(layer);
    }
    return [layer, source];
  });
}

/** @param {Layer} layer */
function isEmpty(layer) {
  if (layer.isTileLayer) {
    return /** @type {TileLayer} */ (layer).region().rects.length === 0;
  }
  return !layer.isObjectLayer || /** @type {ObjectGroup} */ (layer).objectCount === 0;
}

/** @typedef {(tile: Tile | null) => Tile | null} OwnTile */

/**
 * Returns a function that gives a tile of the drawn map as the map has it, since an embedded tileset is read
 * anew with each map. It holds on to the drawn map's tilesets, or Tiled 1.8 would collect them as garbage.
 * @param {TileMap} map
 * @param {TileMap} drawn
 * @returns {OwnTile}
 */
function tileFinder(map, drawn) {
  const own = Array.from(map.tilesets);
  const pairs = new Map();
  for (const tileset of Array.from(drawn.tilesets)) {
    const i = own.findIndex((other) => other.name === tileset.name);
    pairs.set(tileset, i < 0 ? tileset : own.splice(i, 1)[0]);
  }
  return (tile) => tile && pairs.get(tile.tileset).tile(tile.id);
}

/**
 * Tells an object from one that has taken its id.
 * @param {MapObject} o
 */
function identity(o) {
  return JSON.stringify([o.id, o.name, o.type, [o.x, o.y, o.width, o.height].map(Math.round)]);
}

/**
 * Removes from a layer the objects that its source lacks, and takes from the source those that are new.
 * @param {ObjectGroup} layer
 * @param {ObjectGroup} source
 */
function takeNewObjects(layer, source) {
  const before = new Set(layer.objects.map(identity));
  const after = new Set(source.objects.map(identity));
  for (const object of layer.objects.filter((o) => !after.has(identity(o)))) {
    layer.removeObject(object);
  }
  const objects = source.objects.filter((o) => !before.has(identity(o)));
  for (const object of objects) {
    source.removeObject(object);
  }
  return { layer, objects };
}

/**
 * Adds objects with the ids that they have, so that references between them hold.
 * @param {TileMap} map
 * @param {ObjectGroup} layer
 * @param {MapObject[]} objects
 * @param {OwnTile} ownTile
 */
function addObjects(map, layer, objects, ownTile) {
  if (objects.length > 0) {
    useIDsUpTo(layer, Math.max(...objects.map((o) => o.id)));
  }
  for (const object of objects) {
    const tile = ownTile(object.tile);
    if (tile !== object.tile) {
      object.tile = tile;
    }
    if (tile && map.tilesets.indexOf(tile.tileset) < 0) {
      map.addTileset(tile.tileset);
    }
    layer.addObject(object);
  }
}

/**
 * Tiled counts only the ids that it gives out itself, and would give these out again.
 * @param {ObjectGroup} layer
 * @param {number} last
 */
function useIDsUpTo(layer, last) {
  for (let id = 0; id < last; ) {
    const spare = new MapObject();
    layer.addObject(spare);
    id = spare.id;
    layer.removeObject(spare);
  }
}
