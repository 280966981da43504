// Turns Tiled's maps into the text that Quarry reads, and back.

/** @typedef {{name: string, text: string}} MapFile */

/** @param {string} name */
function formatOf(name) {
  return /** @type {MapFormat} */ (tiled.mapFormat(/\.(tmj|json)$/i.test(name) ? "json" : "tmx"));
}

/**
 * @param {TileMap} map
 * @param {string} path
 */
export function writeMap(map, path) {
  formatOf(path).write(map, path);
}

/**
 * Tiled reads and writes maps only as files. This lends a path for one, beside the map so that
 * relative paths hold, and removes the file afterwards.
 * @template T
 * @param {string} name
 * @param {(format: MapFormat, path: string) => T} use
 */
function withDraft(name, use) {
  const path = FileInfo.joinPaths(FileInfo.path(name), `.quarry-${Date.now()}.tmp`);
  try {
    return use(formatOf(name), path);
  } finally {
    File.remove(path);
  }
}

/** @param {string} path */
export function readText(path) {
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
function writeText(path, text) {
  const file = new TextFile(path, TextFile.WriteOnly);
  file.write(text);
  file.commit();
}

/**
 * Returns a path beside a map's that no file has, such as map-0001.tmx. Quarry does not take such a file for an example.
 * @param {string} path
 */
export function freeName(path) {
  for (let n = 1; ; n++) {
    const number = String(n);
    const name = path.replace(/[^/]*(\.\w+)$/, `map-${"0000".slice(number.length)}${number}$1`);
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
