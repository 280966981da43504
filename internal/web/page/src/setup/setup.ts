// "Set up by looking": what Quarry takes each cell for, and the clicks that change it.

import { type Action, button, type Child, capital, choice, el, hint, row, section } from "../dom";
import { changeLegend, changeReading, discardLegend, isUnsaved, saveLegend, undoLegend } from "../legend";
import { setControls } from "../sets";
import { ruleChoice } from "../sheet";
import { type Job, refresh } from "../shell";
import { iconOf } from "../signs";
import { viewport } from "../viewport";
import { session } from "../work";
import { apply, brush, brushes } from "./brush";
import { panel } from "./panel";
import { banner, marking, show, stage, update } from "./stage";

const grids = ["square4", "square8", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];
const views: [string, string][] = [
  ["top", "above"],
  ["side", "the side"],
];

/** Returns an action that changes only what is shown. */
function setting(label: string, key: string | undefined, pressed: () => boolean, change: () => unknown): Action {
  const run = (): void => {
    change();
    refresh();
    show();
  };
  return { label, key, pressed, run };
}

const brushActions = brushes.map(([tag, sign, key]) => {
  const isChosen = (): boolean => brush.tag === tag && !brush.onlyLooking;
  return setting(capital(sign), key, isChosen, () => Object.assign(brush, { tag, onlyLooking: false }));
});
const viewActions = [
  setting(
    "Only look",
    "I",
    () => brush.onlyLooking,
    () => Object.assign(brush, { onlyLooking: !brush.onlyLooking }),
  ),
  setting(
    "Overlay",
    "V",
    () => stage.overlaid,
    () => Object.assign(stage, { overlaid: !stage.overlaid }),
  ),
];
const undo: Action = { label: "Undo", key: "Ctrl+Z", run: () => apply(undoLegend()) };
const discard: Action = { label: "Discard changes", run: () => apply(discardLegend()) };

function brushButton(action: Action, i: number): HTMLElement {
  const element = button(action);
  element.prepend(iconOf(session.opened.signs, brushes[i][1]) ?? "");
  return element;
}

function gameSection(): HTMLElement {
  const { opened } = session;
  const choices = (opened.hasArt ? grids.slice(0, 2) : grids).map((grid): [string, string] => [grid, grid]);
  const setGrid = (grid: string): unknown => apply(changeReading(() => ({ grid })));
  return section(
    "The game",
    el(
      "div.pair",
      choice("Seen from", views, opened.side ? "side" : "top", (view) => apply(changeLegend({ view }))),
      choices.some(([grid]) => grid === opened.grid) && choice("Grid", choices, opened.grid, setGrid),
    ),
    ruleChoice(),
  );
}

function legendSection(): HTMLElement {
  const file = session.opened.savesTo.replace(/.*[/\\]/, "");
  const where = file ? `It is saved in ${file}.` : "It is downloaded as legend.json.";
  return section(
    isUnsaved() ? "Legend, with unsaved changes" : "Legend",
    row({ ...saveLegend, primary: isUnsaved() }, ...(isUnsaved() ? [undo, discard] : [])),
    hint(where),
  );
}

function side(): Child[] {
  return [
    section("Examples", ...setControls()),
    section(
      "Mark as",
      el("div.row.brushes", ...brushActions.map(brushButton)),
      hint("Click or drag on the map, or click in the lists. A second click takes it back."),
      row(...viewActions),
    ),
    legendSection(),
    gameSection(),
  ];
}

function enter(): Child[] {
  Object.assign(stage, { survey: null, inspected: null });
  viewport.gesture = marking;
  update();
  return [el("div.column", banner.element, viewport.element), panel];
}

export const setupJob: Job = { actions: [...brushActions, ...viewActions, saveLegend, undo], side, enter };
