// "Keep this, redo that": painting, locking and rerolling one map.

import type { Cell, MapObject } from "../api";
import { type Action, button, type Child, capital, choice, el, hint, row, section } from "../dom";
import { describe, palette, tilesInUse } from "../palette";
import { exportFile } from "../repeat";
import { ruleChoice } from "../sheet";
import { type Job, refresh } from "../shell";
import { iconOf } from "../signs";
import { type Gesture, viewport } from "../viewport";
import { draft, examples, session, titleOfMap } from "../work";
import { banner, begin, edit, finish, history, judge, outdate, overlay, region, show, view } from "./canvas";
import { moving, objectKinds, onObject, pickedSection, placeCopy, placeTag, tagNames, titleOf } from "./objects";
import { dropAhead, reroll, rollAheadSoon } from "./reroll";

type Tool = "Select" | "Paint" | "Pick" | "Move" | "Lock" | "Unlock" | "Pan" | "Place";

let tool: Tool = "Select";
let brush = 0;
let placing: string | MapObject = "exit"; // a tag, or an object to copy
let keyName = ""; // of the keys and locks that are placed

function stroke([x, y]: Cell): void {
  const { map, locks } = draft();
  if (tool === "Paint") map.tiles[y * map.width + x] = brush;
  locks[y * map.width + x] = Number(tool !== "Unlock");
  show();
}

function select(corners: [Cell, Cell] | null): void {
  view.selection = corners;
  show();
}

function paintWith(tile: number): void {
  brush = tile;
  use("Paint");
}

function place(cell: Cell): void {
  if (typeof placing !== "string") placeCopy(placing, cell);
  else placeTag(keyName && (placing === "key" || placing === "lock") ? `${placing}:${keyName}` : placing, cell);
}

const painting: Gesture = {
  press(cell: Cell): void {
    begin();
    stroke(cell);
  },
  drag: stroke,
  release: finish,
};

const gestures: Record<Tool, Gesture | null> = {
  Select: {
    press: (cell) => select([cell, cell]),
    drag: (cell) => select([view.selection?.[0] ?? cell, cell]),
    release: () => String(view.selection?.[0]) === String(view.selection?.[1]) && select(null),
  },
  Paint: painting,
  Pick: { press: ([x, y]) => queueMicrotask(() => paintWith(draft().map.tiles[y * draft().map.width + x])) },
  Move: moving,
  Lock: painting,
  Unlock: painting,
  Pan: null,
  Place: { press: place },
};

function use(next: Tool): void {
  viewport.letGo();
  tool = next;
  viewport.gesture = gestures[tool];
  refresh();
}

function lockRegion(lock: number): void {
  edit(() => {
    for (const place of region()) draft().locks[place] = lock;
    if (lock) view.selection = null; // there is nothing left in it to reroll
  });
  refresh();
}

function step(direction: "undo" | "redo"): void {
  outdate();
  history()[direction]();
  finish();
  refresh();
}

const keys = { Select: "S", Paint: "B", Pick: "I", Move: "M", Lock: "L", Unlock: "U", Pan: "H" };
const tools = Object.entries(keys).map(
  ([label, key]): Action => ({ label, key, pressed: () => tool === label, run: () => use(label as Tool) }),
);
const onRegion: Action[] = [
  { label: "Reroll", key: "R", primary: true, run: reroll },
  { label: "Select none", key: "D", run: () => select(null) },
  { label: "Lock all", key: "K", run: () => lockRegion(1) },
  { label: "Unlock all", key: "J", run: () => lockRegion(0) },
];
const onMap: Action[] = [
  { label: "Undo", key: "Ctrl+Z", run: () => step("undo") },
  { label: "Redo", key: "Ctrl+Y", run: () => step("redo") },
  { label: "Export", key: "Ctrl+S", run: () => exportFile("map", { map: draft().map }) },
];

function placeButton(label: string, what: string | MapObject, icon?: Node): HTMLElement {
  const choose = (): void => {
    placing = what;
    use("Place");
  };
  const element = button({ label, pressed: () => tool === "Place" && placing === what, run: choose });
  if (icon) element.prepend(icon);
  return Object.assign(element, { ariaLabel: `Place ${label}` });
}

/** Returns the names that keys and locks have in this game, and some usual ones. */
function keyNames(): [string, string][] {
  const tags = [...session.opened.tags, ...examples().flatMap(({ objects }) => objects?.map(({ tags }) => tags) ?? [])].flat();
  const names = new Set([...tags.flatMap((tag) => tag.match(/^(?:key|lock):(.+)/)?.[1] ?? []), "red", "blue", "green"]);
  return [["", "any lock, once"], ...[...names].map((name): [string, string] => [name, `every ${name} lock`])];
}

function placeSection(): HTMLElement {
  const { signs } = session.opened;
  const tags = ["start", "goal", "exit", "key", "lock"].map((tag) => placeButton(capital(tag), tag, iconOf(signs, tag)));
  const kinds = objectKinds();
  const copies = kinds.map((object) => {
    const isAlone = kinds.filter((other) => other.class === object.class).length === 1;
    return placeButton(isAlone ? object.class || titleOf(object) : `${object.class || titleOf(object)} ${tagNames(object)}`.trim(), object);
  });
  const setName = (name: string): void => {
    keyName = name;
  };
  return section(
    "Place",
    el("div.row", ...tags),
    tool === "Place" && (placing === "key" || placing === "lock") && choice("A key opens", keyNames(), keyName, setName),
    copies.length > 0 && el("div.row.small", ...copies),
  );
}

function side(): Child[] {
  const { map, example } = draft();
  return [
    section(
      `${titleOfMap(map.name)} · ${map.width}×${map.height}`,
      example && hint("This is an example: new maps learn from what you paint. A reroll makes a copy."),
      row(...onMap),
      ruleChoice(),
    ),
    section("Tools", row(...tools), hint("Striped cells are locked, and a reroll keeps them with their objects.")),
    pickedSection(),
    section("In the selection, or the whole map", row(...onRegion)),
    placeSection(),
    section(
      "Tiles",
      tool === "Paint" && hint(`Painting ${describe(brush)}`), // tiles that differ on a hidden layer look alike
      palette("brush", (tile) => tool === "Paint" && tile === brush, paintWith),
    ),
  ];
}

function enter(): Child[] {
  history();
  const tiles = tilesInUse();
  if (!tiles.includes(brush)) brush = tiles[0];
  if (typeof placing !== "string") placing = "exit"; // it may be of another set
  if (tool === "Place") tool = "Select";
  Object.assign(view, { verdict: null, faults: [], onShown: rollAheadSoon });
  viewport.overlay = overlay;
  use(tool);
  banner.tell("none", "Checking…");
  show();
  judge();
  return [el("div.column", banner.element, viewport.element)];
}

export const editJob: Job = { actions: [...tools, ...onRegion, ...onMap, ...onObject], side, enter, leave: dropAhead };
