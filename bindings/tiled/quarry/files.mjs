// Turns Tiled's maps into the text that Quarry reads, and back.

/** @typedef {{name: string, text: string}} MapFile */

/**
 * Tiled reads and writes maps only as files. This lends a path for one, beside the map so that
 * relative paths hold, and removes the file afterwards.
 * @template T
 * @param {string} name
 * @param {(format: MapFormat, path: string) => T} use
 */
function withDraft(name, use) {
  const format = tiled.mapFormat(/\.(tmj|json)$/i.test(name) ? "json" : "tmx");
  const path = FileInfo.joinPaths(FileInfo.path(name), `.quarry-${Date.now()}.tmp`);
  try {
    return use(/** @type {MapFormat} */ (format), path);
  } finally {
    File.remove(path);
  }
}

/** @param {string} path */
function readText(path) {
  const file = new TextFile(path, TextFile.ReadOnly);
  try {
    return file.readAll();
  } finally {
    file.close();
  }
}

/**
 * @param {string} path
 * @param {string} text
 */
export function writeText(path, text) {
  const file = new TextFile(path, TextFile.WriteOnly);
  file.write(text);
  file.commit();
}

/**
 * Returns a path like a map's that no file has: for cave.tmx or cave-1.tmx, perhaps cave-2.tmx.
 * @param {string} path
 */
export function freeName(path) {
  for (let n = 1; ; n++) {
    const name = path.replace(/(-\d+)?(\.\w+)$/, `-${n}$2`);
    if (!File.exists(name)) {
      return name;
    }
  }
}

/**
 * Returns the map as it is in the editor, saved or not.
 * @param {TileMap} map
 * @returns {MapFile}
 */
export function fileOf(map) {
  const name = /\.(tmx|tmj|json)$/i.test(map.fileName) ? map.fileName : `${map.fileName}.tmx`;
  return withDraft(name, (format, path) => {
    format.write(map, path);
    return { name, text: readText(path) };
  });
}

/**
 * Returns a map that is not yet open in the editor.
 * @param {MapFile} file
 * @returns {TileMap}
 */
export function mapOf(file) {
  return withDraft(file.name, (format, path) => {
    writeText(path, file.text);
    return format.read(path);
  });
}
