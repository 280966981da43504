// @ts-check
// Loads Tiled JSON maps with Phaser's own parser. The paths come on standard input, one a line.
// For each it prints a line of JSON with the tiles and the objects that a game would get.
const fs = require("node:fs");

// The parser draws nothing, but Phaser's device detection would need a browser to load.
for (const name of ["device/index", "device/CanvasFeatures"]) {
  const path = require.resolve(`phaser/src/${name}.js`);
  require.cache[path] = /** @type {NodeJS.Module} */ ({ loaded: true, exports: {} });
}

/** @type {(name: string, json: object, insertNull: boolean) => Phaser.Tilemaps.MapData} */
const parse = require("phaser/src/tilemaps/parsers/tiled/ParseJSONTiled.js");

/**
 * Phaser only warns of a tileset or a layer that it cannot use. A spare strip on an image does no harm.
 * @param {string} message
 */
console.warn = (message) => {
  if (!message.startsWith("Image tile area not tile size multiple")) {
    throw new Error(message);
  }
};

/**
 * Phaser turns Tiled's three flags into quarter turns and a flip. This gives the flags back.
 * @type {Record<string, number>}
 */
const flags = { 0: 0, "0 flipped": 8, "2 flipped": 4, 2: 12, "3 flipped": 2, 1: 10, 3: 6, "1 flipped": 14 };

/** @param {Phaser.Tilemaps.Tile | null} tile */
function globalId(tile) {
  if (tile === null) {
    return 0;
  }
  const turns = Math.round(tile.rotation / (Math.PI / 2));
  return tile.index + flags[`${turns}${tile.flipX ? " flipped" : ""}`] * 2 ** 28;
}

/** @param {string} path */
function load(path) {
  const map = parse(path, JSON.parse(fs.readFileSync(path, "utf8")), true);
  const layers = /** @type {Phaser.Tilemaps.LayerData[]} */ (map.layers);
  const objectLayers = /** @type {Phaser.Tilemaps.ObjectLayer[]} */ (map.objects);
  return {
    cells: layers.map((layer) => layer.data.flat().map(globalId)),
    objects: objectLayers.flatMap((layer) => layer.objects),
    colliding: layers.flatMap((layer) => layer.data.flat()).filter((tile) => tile?.properties.collides).length,
  };
}

for (const path of fs.readFileSync(0, "utf8").trim().split("\n")) {
  console.log(JSON.stringify(load(path)));
}
