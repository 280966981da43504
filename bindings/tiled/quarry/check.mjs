// The action "Check".

import { select } from "./cells.mjs";
import { serve } from "./serve.mjs";
import { rulesOf, subjectOf } from "./settings.mjs";
import { describeWarning, tell } from "./tell.mjs";

/**
 * @typedef {import("./cells.mjs").Cell} Cell
 * @typedef {{cause: string, cells: Cell[]}} Problem
 * @typedef {import("./tell.mjs").Warning} Warning
 * @typedef {{status: number, problems: Problem[], traps: Cell[], notes: string[], assumed?: string[], warnings: Warning[]}} Verdict
 */

/** @type {Record<number, string>} */
const headlines = { 0: "passes", 1: "fails", 3: "was not proven either way by" };

/**
 * Judges the map, and selects its faults. A map without any keeps its selection.
 * @param {TileMap} map
 */
export function check(map) {
  const subject = subjectOf(map);
  const rules = rulesOf(map, subject);
  if (rules.length === 0) {
    throw new Error("The map's property quarry_rules is none. Name a rule there to check by, or remove it.");
  }
  /** @type {Verdict} */
  const verdict = serve([Object.assign({ call: "check", rules }, subject)])[0];
  const faults = verdict.problems.slice();
  if (verdict.traps.length > 0) {
    faults.push({ cause: "some cells are traps, from which the player cannot finish", cells: verdict.traps });
  }
  const cells = /** @type {Cell[]} */ ([]).concat(...faults.map((fault) => fault.cells));
  if (cells.length > 0) {
    select(map, cells);
  }
  for (const fault of faults) {
    tiled.warn(`${FileInfo.fileName(map.fileName)}: ${fault.cause}`, () => show(subject.map.name, fault.cells));
  }
  const legend = subject.legend_file ? `the legend ${subject.legend_file.name}` : "no legend";
  const headline = `The map ${headlines[verdict.status]} ${rules.map((r) => r.rule).join(" and ")}, with ${legend}.`;
  tell(
    [headline].concat(
      faults.map((fault) => `Fault: ${fault.cause}`),
      verdict.warnings.map(describeWarning),
      verdict.notes.concat(verdict.assumed || []).map((note) => `Note: ${note}`),
    ),
  );
}

/**
 * Goes to one fault, when it is clicked in the Issues view. Its map may have been closed since.
 * @param {string} path
 * @param {Cell[]} cells
 */
function show(path, cells) {
  const map = tiled.open(path);
  if (map) {
    select(/** @type {TileMap} */ (map), cells);
  }
}
