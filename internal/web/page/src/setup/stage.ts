// The example that is being looked at, under its overlay, and the verdicts of all.

import { type Cell, call, type Grid, type Survey, type Verdict } from "../api";
import { Banner } from "../banner";
import { objectsAt } from "../edit/objects";
import { repeat } from "../repeat";
import { run } from "../status";
import { colors, Tint } from "../tints";
import { type Gesture, viewport } from "../viewport";
import { examples, filesOf, hasWalls, session } from "../work";
import { brush, hasBrush, toggleGroup, toggleTiles } from "./brush";
import { showPanel } from "./panel";

const smallObject = 6; // cells; a click on a larger one is meant for the tile under it

export const banner = new Banner();

export const stage = {
  name: "", // of the example
  overlaid: true,
  inspected: null as Cell | null,
  survey: null as Survey | null,
  verdicts: new Map<string, Verdict | string | null>(), // or why there is none, by example
};

let swept = new Set<number>(); // the tiles that a drag has passed over

export function shownExample(): Grid {
  return examples().find(({ name }) => name === stage.name) ?? examples()[0];
}

export function verdictOf(name: string): Verdict | null {
  const verdict = stage.verdicts.get(name);
  return typeof verdict === "object" ? verdict : null;
}

function tileAt([x, y]: Cell): number {
  const map = shownExample();
  return map.tiles[y * map.width + x];
}

export const marking: Gesture = {
  press(cell: Cell): void {
    const objects = objectsAt(shownExample().objects, cell);
    const object = objects.find(({ tags }) => hasBrush(tags)) ?? objects.find(({ cells }) => cells.length <= smallObject);
    stage.inspected = cell;
    swept = new Set(brush.onlyLooking || object ? [] : [tileAt(cell)]);
    if (object && !brush.onlyLooking) toggleGroup("object", object);
    show();
  },
  drag(cell: Cell): void {
    if (swept.size > 0) swept.add(tileAt(cell));
    showMap();
  },
  release: () => swept.size > 0 && toggleTiles([...swept]),
};

function showMap(): void {
  const map = shownExample();
  const verdict = verdictOf(map.name);
  const tints = Uint8Array.from(map.tiles, (tile) => (swept.has(tile) ? Tint.Move : Tint.None));
  viewport.meaning = stage.overlaid;
  viewport.show(session.tileset, map, tints);
  viewport.overlay = (pen) => {
    pen.proof(verdict);
    for (const { cells } of verdict?.problems.slice(0, 8) ?? []) pen.outline(cells, colors.evader);
    if (stage.inspected) pen.ring(stage.inspected, colors.path);
  };
}

function showVerdict(): void {
  const map = shownExample();
  const verdict = stage.verdicts.get(map.name);
  if (!hasWalls(session.opened))
    banner.tell("none", "Nothing is known to be solid yet\nClick a wall on the map, or the layer that has the walls.");
  else if (verdict === undefined) banner.tell("none", "Checking…");
  else if (typeof verdict === "string") banner.tell("none", `No verdict\n${verdict}`);
  else banner.verdict(verdict);
  repeat(verdictOf(map.name)?.command ?? "", { map });
}

export function show(): void {
  showMap();
  showVerdict();
  showPanel();
}

/** Lists what the examples hold, and judges each, the one that is shown first. */
export function update(): Promise<void> {
  stage.verdicts = new Map();
  if (!viewport.isHeld()) swept = new Set();
  show();
  return run("verdict", async (signal) => {
    const project = filesOf(session.work);
    stage.survey = await call("survey", project, signal);
    showPanel();
    for (const map of new Set([shownExample(), ...examples()])) {
      const verdict = await call("judge", { project, map, rule: session.work.request.rule }, signal).catch((error: Error) => error.message);
      signal.throwIfAborted();
      stage.verdicts.set(map.name, verdict);
      show();
    }
  });
}
