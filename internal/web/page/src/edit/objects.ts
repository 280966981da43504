// Picking, moving, placing and locking objects, and placing starts, exits, keys and locks in any kind of map.

import { type Cell, call, type MapObject } from "../api";
import { type Action, type Child, el, hint, row, section } from "../dom";
import { extend } from "../opening";
import { refresh } from "../shell";
import { kindsNamed, signsOf } from "../signs";
import { run, say } from "../status";
import type { Gesture } from "../viewport";
import { draft, examples, project, session } from "../work";
import { begin, edit, finish, show, view } from "./canvas";

export function titleOf(object: MapObject): string {
  return [object.class, object.name].filter(Boolean).join(" ") || object.layer;
}

/** Returns an object's tags, without the places that they name. */
export function tagNames({ tags }: MapObject): string {
  return [...new Set(tags.map((tag) => tag.replace(/^(teleport|arrival):.*/, "$1")))].join(", ");
}

/** Returns the objects that cover a cell, the smallest first. */
export function objectsAt(objects: MapObject[] | undefined, [x, y]: Cell): MapObject[] {
  return (objects ?? [])
    .filter(({ cells }) => cells.some((cell) => cell[0] === x && cell[1] === y))
    .sort((a, b) => a.cells.length - b.cells.length);
}

/** Returns the places that hold an object where it is. A reroll keeps an object unless all its cells are free. */
function holdOf({ cells, tags }: MapObject): number[] {
  const { width } = draft().map;
  return (tags.length > 0 ? cells : cells.slice(cells.length >> 1).slice(0, 1)).map(([x, y]) => y * width + x);
}

function isLocked(object: MapObject): boolean {
  return holdOf(object).some((place) => draft().locks[place]);
}

function setLock(object: MapObject, lock: number): void {
  for (const place of holdOf(object)) draft().locks[place] = lock;
}

/** Returns an object that is moved by some cells, or as far as the map lets it. On a staggered grid it keeps its shape. */
function moved(object: MapObject, by: Cell): MapObject {
  const { width, height } = draft().map;
  const pitch = object.cells.length > 1 && !session.opened.grid.startsWith("square") ? 2 : 1;
  const step = [width, height].map((side, axis) => {
    const along = object.cells.map((cell) => cell[axis]);
    const [least, most] = [along.reduce((a, b) => Math.min(a, b)), along.reduce((a, b) => Math.max(a, b))];
    return pitch * Math.trunc(Math.min(side - 1 - most, Math.max(-least, by[axis])) / pitch);
  });
  const shift = ([x, y]: Cell): Cell => [x + step[0], y + step[1]];
  return { ...object, at: shift(object.at), cells: object.cells.map(shift) };
}

function replace(old: MapObject | null, next: MapObject | null): void {
  const { map } = draft();
  const objects = map.objects ?? [];
  map.objects = old && next ? objects.with(objects.indexOf(old), next) : [...objects.filter((o) => o !== old), ...(next ? [next] : [])];
  view.picked = next;
}

/** Has the server put a start, an exit, a key or the like in a cell, in whatever way the game's maps have those. */
export function placeTag(tag: string, at: Cell): Promise<void> {
  return run("place", async (signal) => {
    const { changes } = session;
    const placed = await call("place", { project: project(), map: draft().map, tag, at }, signal);
    await extend({ names: placed.names, legend: placed.legend ?? {} }, signal);
    if (session.changes !== changes) return placeTag(tag, at); // the map has changed meanwhile
    const { map, locks } = draft();
    edit(() => {
      Object.assign(map, { tiles: placed.map.tiles, objects: placed.map.objects });
      locks[at[1] * map.width + at[0]] = 1;
    });
    say(placed.note);
    refresh();
  });
}

export function placeCopy(like: MapObject, [x, y]: Cell): void {
  const { map } = draft();
  const id = String(1 + (map.objects ?? []).reduce((most, { id }) => Math.max(most, Number(id) || 0), 0));
  const object = moved({ ...like, id }, [x - like.at[0], y - like.at[1]]);
  const isOff = ([x, y]: Cell): boolean => x < 0 || y < 0 || x >= map.width || y >= map.height;
  if (object.cells.some(isOff)) {
    say("That object is larger than the map.", true);
    return;
  }
  edit(() => {
    replace(null, object);
    setLock(object, 1);
  });
  refresh();
}

/** Returns one object of each kind that the examples have. */
export function objectKinds(): MapObject[] {
  const kinds = new Map<string, MapObject>();
  for (const object of examples().flatMap(({ objects }) => objects ?? [])) {
    const key = `${object.class || titleOf(object)} ${tagNames(object)}`;
    if (object.cells.length > 0 && object.cells.length < (kinds.get(key)?.cells.length ?? Infinity)) kinds.set(key, object);
  }
  return [...kinds.values()].sort((a, b) => titleOf(a).localeCompare(titleOf(b)));
}

/** Returns "start" or "goal" if a cell's tile is one. */
function markerAt([x, y]: Cell): string | undefined {
  const { map } = draft();
  const { kinds, signs } = session.opened;
  return signsOf(signs, kinds[map.tiles[y * map.width + x]] & kindsNamed(signs, "start", "goal"))[0]?.name;
}

let drag: { from: Cell; to: Cell; object: MapObject | null; marker?: string; wasPicked: boolean; begun: boolean };

/** A click picks an object, or the next one under it. A drag moves an object, or a start or a goal that is a tile. */
export const moving: Gesture = {
  press(cell: Cell): void {
    const here = objectsAt(draft().map.objects, cell);
    const marker = markerAt(cell);
    const wasPicked = view.picked !== null && here.includes(view.picked);
    view.picked = wasPicked ? view.picked : (!marker && here[0]) || null;
    drag = { from: cell, to: cell, object: view.picked, marker, wasPicked, begun: false };
    show();
  },
  drag(cell: Cell): void {
    drag.to = cell;
    if (!drag.object || (String(cell) === String(drag.from) && !drag.begun)) return;
    if (!drag.begun) begin();
    drag.begun = true;
    replace(view.picked, moved(drag.object, [cell[0] - drag.from[0], cell[1] - drag.from[1]]));
    show();
  },
  release(): void {
    const { from, to, object, marker, wasPicked, begun } = drag;
    if (begun && object && view.picked) {
      setLock(object, 0);
      setLock(view.picked, 1);
      finish();
    } else if (object && wasPicked) {
      const here = objectsAt(draft().map.objects, from);
      view.picked = here[(here.indexOf(object) + 1) % here.length];
      show();
    } else if (!object && marker && String(from) !== String(to)) placeTag(marker, to);
    refresh();
  },
};

function onPicked(change: (object: MapObject) => void): () => void {
  return () => {
    const { picked } = view;
    if (picked) edit(() => change(picked));
    refresh();
  };
}

export const onObject: Action[] = [
  {
    label: "Lock it",
    key: "O",
    pressed: () => view.picked !== null && isLocked(view.picked),
    run: onPicked((object) => setLock(object, Number(!isLocked(object)))),
  },
  { label: "Delete it", key: "Del", run: onPicked((object) => replace(object, null)) },
];

/** Returns a property's value as it will be exported. */
function shownValue({ at, home }: MapObject, { type, value }: MapObject["properties"][number]): string {
  if (type !== "Point" || !home) return value.slice(0, 80);
  const { width, height } = draft().map;
  const [x, y] = value.split(",").map((part, axis) => Number(part) + at[axis] - home[axis]);
  return x >= 0 && y >= 0 && x < width && y < height ? `${x},${y}` : "off the map";
}

export function pickedSection(): Child {
  const { picked } = view;
  if (!picked) return null;
  const lines = picked.properties.slice(0, 8).map((property) => hint(`${property.name}: ${shownValue(picked, property)}`));
  const where = hint([`On ${picked.layer || "no layer"} at ${picked.at}`, ...picked.tags].join(" · "));
  return section("Object", el("div.picked", el("b", titleOf(picked)), where, ...lines), row(...onObject));
}
