// @ts-check
// Loads LDtk projects with npm's ldtk. The paths come on standard input, one a line. For each it
// prints a line of JSON with the IntGrid values, the tiles and the entities of its first level.
// With the argument "levels", the line has the name, the place, the size and the entities of every level instead.
//
// That package was written for LDtk 0.8, and cannot load the editor's own later files as they are.
// A project needs the flag ExportPreCsvIntGridFormat, and its enums need a field that is added here.
const fs = require("node:fs");
const { World } = require("ldtk");

/** @param {import("ldtk").Layer} layer */
function describe(layer) {
  const { width, height } = layer.size;
  const values = Array.from({ length: layer.intGrid ? width * height : 0 }, (_, cell) => {
    return (layer.intGrid?.[cell % width]?.[Math.floor(cell / width)] ?? -1) + 1;
  });
  const entities = (layer.entities ?? []).map((entity) => ({ class: entity.id, ...entity.relativePos }));
  return { width, gridSize: layer.gridSize, values, tiles: layer.gridTiles ?? [], entities };
}

/** @param {import("ldtk").Level} level */
function outline(level) {
  const entities = level.layers.flatMap((layer) => layer.entities ?? []).length;
  return { name: level.id, ...level.pos, ...level.size, entities };
}

for (const path of fs.readFileSync(0, "utf8").trim().split("\n")) {
  /** @type {import("ldtk").LDtk.World} */
  const project = JSON.parse(fs.readFileSync(path, "utf8"));
  for (const value of project.defs.enums.flatMap((one) => one.values)) {
    value.__tileSrcRect ??= [0, 0, 0, 0];
  }
  const { levels } = World.fromJSON(project);
  console.log(JSON.stringify(process.argv[2] === "levels" ? levels.map(outline) : levels[0].layers.map(describe)));
}
