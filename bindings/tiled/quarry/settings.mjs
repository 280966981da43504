// Finds the legend, the rules and the examples that go with a map.

import { fileOf } from "./files.mjs";
import { serve } from "./serve.mjs";

/**
 * What the calls about one map have in common.
 * @typedef {{map: import("./files.mjs").MapFile, legend_file?: {name: string}}} Subject
 */

/**
 * Returns a property of the map, whether it is typed as a string or as a file.
 * @param {TileMap} map
 * @param {string} name
 */
function setting(map, name) {
  const value = map.property(name) || "";
  const url = /** @type {FilePath} */ (value).url;
  if (url === undefined) {
    return String(value).trim();
  }
  return decodeURIComponent(String(url).replace(/^file:(\/\/(?=\/))?(\/(?=[A-Za-z]:))?/, ""));
}

/**
 * Returns a property that names a file or a folder, as a whole path.
 * @param {TileMap} map
 * @param {string} name
 */
function pathSetting(map, name) {
  const path = setting(map, name);
  return path === "" || FileInfo.isAbsolutePath(path) ? path : FileInfo.joinPaths(FileInfo.path(map.fileName), path);
}

/**
 * Returns the legend.json in a folder or the nearest one above it, or "".
 * @param {string} folder
 * @returns {string}
 */
function nearestLegend(folder) {
  const path = FileInfo.joinPaths(folder, "legend.json");
  if (File.exists(path)) {
    return path;
  }
  const above = FileInfo.path(folder);
  return above === folder ? "" : nearestLegend(above);
}

/**
 * @param {TileMap} map
 * @returns {Subject}
 */
export function subjectOf(map) {
  const legend = pathSetting(map, "quarry_legend") || nearestLegend(FileInfo.path(map.fileName));
  return { map: fileOf(map), legend_file: legend ? { name: legend } : undefined };
}

/**
 * Returns the rules that the map names, or else those that Quarry chooses for it.
 * @param {TileMap} map
 * @param {Subject} subject
 * @returns {{rule: string}[]}
 */
export function rulesOf(map, subject) {
  const text = setting(map, "quarry_rules");
  if (text === "") {
    return serve([Object.assign({ call: "default_rules" }, subject)])[0].rules;
  }
  if (/^none$/i.test(text)) {
    return [];
  }
  if (!/^[[{]/.test(text)) {
    return text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map((rule) => ({ rule }));
  }
  try {
    return [].concat(JSON.parse(text));
  } catch (_) {
    throw new Error('The map\'s property quarry_rules is not JSON. Write a name, such as walk, or {"rule": "walk", "length": "40.."}.');
  }
}

/**
 * Returns the request to learn from the map, and from any others that it names.
 * @param {TileMap} map
 * @param {Subject} subject
 */
export function lessonOf(map, subject) {
  const others = pathSetting(map, "quarry_examples");
  const examples = others ? [subject.map, { name: others }] : [subject.map];
  return { call: "learn", examples, legend_file: subject.legend_file };
}

/**
 * Returns the seed that the map names, or else a fresh one.
 * @param {TileMap} map
 */
export function seedOf(map) {
  const text = setting(map, "quarry_seed");
  if (!/^\d{0,15}$/.test(text)) {
    throw new Error(`The map's property quarry_seed is ${text}. Write a whole number of up to 15 digits, or remove it.`);
  }
  return text === "" ? Math.floor(Math.random() * 1e9) : Number(text);
}
