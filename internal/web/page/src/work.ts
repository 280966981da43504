// The user's work on one set of examples.

import type { Grid, Made, Opened, Order, Project } from "./api";
import type { Shelf } from "./kept";
import { kindsNamed } from "./signs";
import type { Tileset } from "./tileset";

/** A map in the editor. If it is one of the examples, its name is that example's. */
export interface Draft {
  map: Grid;
  locks: Uint8Array;
  example: boolean;
  worked?: boolean; // whether it is more than one roll of the generator
}

export interface Work extends Project {
  version: number;
  painted: Map<string, Grid>; // examples that were changed or added
  bases: Map<string, Grid>; // those that were changed, as their files had them then
  seen?: Map<string, number>; // what the first release had in place of the bases, until they are made
  request: Pick<Order, "width" | "height" | "rule" | "seed" | "weights">;
  count: number;
  draft?: Draft;
}

/** One place on a sheet: a map, or why there is none. */
export type Outcome = (Made & { tileset: Tileset }) | { failure: string };

interface Session {
  homes: string[];
  work: Work;
  shelf: Shelf;
  opened: Opened;
  tileset: Tileset;
  sheet: Outcome[];
  sheetOf: string; // the order that the sheet answers
  changes: number; // how often the work was saved
  onClash: () => void; // is called if another tab has changed it meanwhile
}

/** What is open. It is whole once openSet has first returned. */
export const session = { changes: 0 } as Session;

export function save(): void {
  session.changes++;
  session.shelf.store(session.work, session.onClash);
}

export function examples(): Grid[] {
  const { painted, chosen } = session.work;
  const all = new Map([...session.opened.examples.map((map): [string, Grid] => [map.name, map]), ...painted]);
  const left = [...all.values()].filter(({ name }) => chosen[name] !== false);
  return left.length > 0 ? left : [...all.values()];
}

/** Returns a project without what was painted on its examples. */
export function filesOf({ set, names, legend, solid, grid, chosen }: Project): Project {
  return { set, names, legend, solid, grid, chosen };
}

export function project(): Project {
  return { ...filesOf(session.work), examples: session.work.painted.size > 0 ? examples() : undefined };
}

export function order(index: number): Order {
  return { project: project(), ...session.work.request, index };
}

export function freshSeed(): number {
  return 1 + Math.floor(Math.random() * 999_999);
}

/** Returns a map that can be changed without changing the other. Objects are never changed, only replaced. */
export function copyOf(map: Grid): Grid {
  return { ...map, tiles: map.tiles.slice(), objects: map.objects?.slice() };
}

export function draftOf(map: Grid, example = false): Draft {
  return { map: copyOf(map), locks: new Uint8Array(map.tiles.length), example };
}

/** Returns a map in the project's tiles, which grow by those that it lacks. */
export function absorb(map: Grid, from: Tileset): Grid {
  const [tileset, own] = session.tileset.absorb(map, from);
  Object.assign(session, { tileset, opened: tileset.opened });
  session.work.names = tileset.opened.names;
  return own;
}

/** Returns the map in the editor, which to begin with is the sheet's first, or a copy of an example. */
export function draft(): Draft {
  if (session.work.draft) return session.work.draft;
  const first = session.sheet.find((outcome) => "map" in outcome);
  session.work.draft = draftOf(first ? absorb(first.map, first.tileset) : { ...examples()[0], name: "map" });
  return session.work.draft;
}

/** Returns a map's name as it is shown: of an LDtk level, without its project. */
export function titleOfMap(name: string): string {
  return name.replace(/^.*\.(ldtk|json)#/i, "");
}

/** Reports whether anything in some examples is known to be in the player's way. */
export function hasWalls({ kinds, signs, examples }: Opened): boolean {
  const walls = kindsNamed(signs, "solid", "platform");
  return [...kinds, ...examples.flatMap(({ objects }) => objects ?? []).map(({ kinds }) => kinds)].some((own) => own & walls);
}

/** Returns a name that no other has. */
export function unique(name: string, others: Grid[]): string {
  let tried = name;
  for (let n = 2; others.some((map) => map.name === tried); n++) tried = `${name} ${n}`;
  return tried;
}

/** Returns a text that differs for maps whose objects do, in what they are, where they are or what they mean. */
export function objectsOf(map: Grid): string {
  return String(map.objects?.map((o) => JSON.stringify([o.layer, o.class, o.name, o.at, o.cells.length, o.tags, o.key])).sort() ?? "");
}

export function sameTiles(a: number[], b: number[]): boolean {
  return a.length === b.length && a.every((tile, i) => tile === b[i]);
}

export function sameMap(a: Grid, b: Grid): boolean {
  return a.width === b.width && sameTiles(a.tiles, b.tiles) && objectsOf(a) === objectsOf(b);
}

/** Keeps what was painted on an example. One that is as its file has it again counts as unpainted. */
export function keepPainted(map: Grid): void {
  const { painted, bases } = session.work;
  const file = session.opened.examples.find(({ name }) => name === map.name);
  if (file && sameMap(file, map)) {
    painted.delete(map.name);
    bases.delete(map.name);
    return;
  }
  painted.set(map.name, copyOf(map));
  if (file) bases.set(map.name, file);
}
