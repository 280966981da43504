// "Set up by looking": what Quarry takes each cell for, and the clicks that change it.

import { type Cell, call, type Grid, type Group, type Mark, type Survey, type Verdict } from "./api";
import { Banner } from "./banner";
import { type Action, button, type Child, capital, choice, el, hint, refill, row, section } from "./dom";
import { objectsAt, titleOf } from "./edit/objects";
import { changeLegend, changeReading, discardLegend, isUnsaved, mark, saveLegend, undoLegend } from "./legend";
import { palette } from "./palette";
import { repeat } from "./repeat";
import { setControls } from "./sets";
import { ruleChoice } from "./sheet";
import { type Job, refresh, shownTab } from "./shell";
import { iconOf } from "./signs";
import { run, say } from "./status";
import { colors, Tint } from "./tints";
import { type Gesture, viewport } from "./viewport";
import { examples, filesOf, session } from "./work";

/** The tags that can be given by a click, with the names of their signs and their keys. */
const brushes: [tag: string, sign: string, key?: string][] = [
  ["solid", "solid", "S"],
  ["deadly", "deadly", "D"],
  ["start", "start", "A"],
  ["exit", "exit", "E"],
  ["goal", "goal", "G"],
  ["solidtop", "platform"],
  ["climbable", "ladder"],
  ["key", "key"],
  ["lock", "lock"],
  ["collectable", "collectable"],
  ["moving", "moving"],
];
const grids = ["square4", "square8", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];
const smallObject = 6; // cells; a click on a larger one is meant for the tile under it

const banner = new Banner();
const panel = el("div.inspector");
let brush = "solid";
let onlyLooking = false;
let overlaid = true;
let shownName = "";
let survey: Survey = { layers: [], objects: [], guesses: [] };
let verdicts = new Map<string, Verdict | string | null>(); // or why there is none, by example
let inspected: Cell | null = null;
let swept = new Set<number>(); // the tiles that a drag has passed over

function shownExample(): Grid {
  return examples().find(({ name }) => name === shownName) ?? examples()[0];
}

function hasBrush(tags: string[]): boolean {
  const isDeadly = tags.includes("hazard") && !tags.includes("solid") && !tags.includes("moving");
  return tags.some((tag) => tag.split(":")[0] === brush) || (brush === "deadly" && isDeadly);
}

/** Waits for a change to the legend, and shows what it has done. */
function apply(change: Promise<void>): Promise<void> {
  say("");
  return change
    .catch((error: Error) => say(error.message, true))
    .then(() => {
      swept = new Set();
      if (shownTab() !== "setup") return;
      refresh();
      update();
    });
}

/** Gives some tiles the brush's tag or, if the first has it, takes it from them. */
function toggleTiles(tiles: number[]): Promise<void> {
  const tag = brush;
  const marks = (): Mark[] => {
    const { names, tags } = session.opened;
    return [{ tiles: tiles.map((tile) => names[tile]), tag, off: hasBrush(tags[tiles[0]]) }];
  };
  return apply(mark(marks));
}

function toggleGroup(section: "key" | "object", { key, tags }: Pick<Group, "key" | "tags">): Promise<void> {
  const one = { [section]: key, tag: brush, off: hasBrush(tags) };
  return apply(mark(() => [one]));
}

function takeGuesses(guesses: Survey["guesses"]): Promise<void> {
  return apply(mark(() => guesses.map(({ section, key, tag }) => ({ [section === "objects" ? "object" : "key"]: key, tag }))));
}

function sweep([x, y]: Cell): void {
  const map = shownExample();
  if (swept.size > 0) swept.add(map.tiles[y * map.width + x]);
  show();
}

const marking: Gesture = {
  press(cell: Cell): void {
    const map = shownExample();
    const objects = objectsAt(map.objects, cell);
    const object = objects.find(({ tags }) => hasBrush(tags)) ?? objects.find(({ cells }) => cells.length <= smallObject);
    inspected = cell;
    swept = new Set(onlyLooking || object ? [] : [map.tiles[cell[1] * map.width + cell[0]]]);
    if (object && !onlyLooking) toggleGroup("object", object);
    show();
    showPanel();
  },
  drag: sweep,
  release: () => swept.size > 0 && toggleTiles([...swept]),
};

function verdictOf(name: string): Verdict | null {
  const verdict = verdicts.get(name);
  return typeof verdict === "object" ? verdict : null;
}

function show(): void {
  const map = shownExample();
  const verdict = verdictOf(map.name);
  const tints = Uint8Array.from(map.tiles, (tile) => (swept.has(tile) ? Tint.Selected : Tint.None));
  viewport.meaning = overlaid;
  viewport.show(session.tileset, map, tints);
  viewport.overlay = (pen) => {
    pen.proof(verdict);
    for (const { cells } of verdict?.problems.slice(0, 8) ?? []) pen.outline(cells, colors.evader);
    if (inspected) pen.ring(inspected, colors.path);
  };
}

function showVerdict(): void {
  const map = shownExample();
  const verdict = verdicts.get(map.name);
  if (verdict === undefined) banner.tell("none", "Checking…");
  else if (typeof verdict === "string") banner.tell("none", `No verdict\n${verdict}`);
  else if (verdict === null && session.opened.rule === "")
    banner.tell("none", "Nothing is known to be solid yet\nClick a wall on the map.");
  else banner.verdict(verdict);
  repeat(verdictOf(map.name)?.command ?? "", { map });
}

/** Lists what the examples hold, and judges each, the one that is shown first. */
function update(): Promise<void> {
  verdicts = new Map();
  show();
  showVerdict();
  showPanel();
  return run("verdict", async (signal) => {
    survey = await call("survey", filesOf(session.work), signal);
    showPanel();
    for (const map of new Set([shownExample(), ...examples()])) {
      const question = { project: filesOf(session.work), map, rule: session.work.request.rule };
      const verdict = await call("judge", question, signal).catch((error: Error) => error.message);
      signal.throwIfAborted();
      verdicts.set(map.name, verdict);
      if (map.name === shownExample().name) show();
      showVerdict();
      showPanel();
    }
  });
}

/** Returns a line of a list, with what its tags are. */
function line(label: string, note: string, tags: string[], pressed: boolean, run: () => unknown, icon?: Node): HTMLElement {
  const chips = tags.filter((tag) => tag !== "passable").map((tag) => el("i", tag.split(":")[0]));
  const element = el("button.line", icon, el("span", label, note && el("small", ` ${note}`)), ...chips);
  return Object.assign(element, { type: "button", title: tags.join(", "), ariaLabel: label, ariaPressed: String(pressed), onclick: run });
}

function exampleLine({ name }: Grid): HTMLElement {
  const verdict = verdicts.get(name);
  const playable = verdictOf(name)?.playable;
  const mark =
    verdict === undefined ? el("b", "…") : playable === undefined ? el("b", "–") : playable ? el("b.good", "✓") : el("b.bad", "✕");
  const choose = (): void => {
    shownName = name;
    inspected = null;
    show();
    showVerdict();
    showPanel();
  };
  return Object.assign(line(name, "", [], name === shownExample().name, choose, mark), { className: "line verdict" });
}

function groupLine(section: "key" | "object", group: Group): HTMLElement {
  const element = line(group.name, String(group.count), group.tags, hasBrush(group.tags), () => toggleGroup(section, group));
  return Object.assign(element, { ariaLabel: `${section === "key" ? "Layer" : "Objects"} ${group.name}` });
}

function guessesSection(): Child {
  const { guesses } = survey;
  const lines = guesses.map((guess) => line(`${capital(guess.subject)} looks ${guess.tag}`, "", [], false, () => takeGuesses([guess])));
  const all: Action = { label: "Take all", primary: true, run: () => takeGuesses(guesses) };
  return guesses.length > 0 && section("Guesses, by their names", el("div.list", ...lines), row(all));
}

function cellSection(): Child {
  const map = shownExample();
  if (!inspected || inspected[0] >= map.width || inspected[1] >= map.height) return null;
  const tile = map.tiles[inspected[1] * map.width + inspected[0]];
  const { tags, names } = session.opened;
  const own = line("This tile", "", tags[tile], hasBrush(tags[tile]), () => toggleTiles([tile]), session.tileset.swatch(tile));
  const objects = objectsAt(map.objects, inspected).map((object) =>
    line(titleOf(object), object.key, object.tags, hasBrush(object.tags), () => toggleGroup("object", object)),
  );
  return section(`Cell ${inspected}`, el("div.list", own, ...objects), hint(names[tile]));
}

function showPanel(): void {
  const { layers, objects } = survey;
  const passing = examples().filter(({ name }) => verdictOf(name)?.playable).length;
  const tiles = palette(
    brush,
    (tile) => hasBrush(session.opened.tags[tile]),
    (tile) => toggleTiles([tile]),
  );
  tiles.classList.add("ticked");
  const notes = [...new Set(session.opened.notes)].map((note) => hint(capital(note)));
  refill(
    panel,
    section(`Examples · ${passing} of ${examples().length} can be played`, el("div.list", ...examples().map(exampleLine))),
    guessesSection(),
    layers.length > 0 && section("Layers", el("div.list", ...layers.map((group) => groupLine("key", group)))),
    objects.length > 0 && section("Objects", el("div.list", ...objects.map((group) => groupLine("object", group)))),
    cellSection(),
    section("Tiles", tiles),
    notes.length > 0 && section("How they were read", ...notes),
  );
}

function useBrush(tag: string): void {
  brush = tag;
  onlyLooking = false;
  refresh();
  showPanel();
}

const brushActions = brushes.map(
  ([tag, sign, key]): Action => ({ label: capital(sign), key, pressed: () => brush === tag && !onlyLooking, run: () => useBrush(tag) }),
);
const viewActions: Action[] = [
  {
    label: "Only look",
    key: "I",
    pressed: () => onlyLooking,
    run(): void {
      onlyLooking = !onlyLooking;
      refresh();
    },
  },
  {
    label: "Overlay",
    key: "V",
    pressed: () => overlaid,
    run(): void {
      overlaid = !overlaid;
      refresh();
      show();
    },
  },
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
  const views: [string, string][] = [
    ["top", "above"],
    ["side", "the side"],
  ];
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

function side(): Child[] {
  const { savesTo } = session.opened;
  const state = isUnsaved() ? "There are changes that are not saved" : "Nothing has been changed";
  return [
    section("Examples", ...setControls()),
    section(
      "Mark as",
      el("div.row", ...brushActions.map(brushButton)),
      hint(
        "Click a tile or an object on the map, or a layer or a class in the list. Drag to mark several tiles. Click again to take it back.",
      ),
      row(...viewActions),
    ),
    gameSection(),
    section(
      "Legend",
      row({ ...saveLegend, primary: isUnsaved() }, undo, ...(isUnsaved() ? [discard] : [])),
      hint(savesTo ? `${state} in ${savesTo}.` : `${state}. Saving downloads legend.json.`),
    ),
  ];
}

function enter(): Child[] {
  survey = { layers: [], objects: [], guesses: [] };
  inspected = null;
  swept = new Set();
  viewport.gesture = marking;
  update();
  return [el("div.column", banner.element, viewport.element), panel];
}

export const setupJob: Job = { actions: [...brushActions, ...viewActions, saveLegend, undo], side, enter };
