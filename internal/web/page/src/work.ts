// The user's work on one set of examples, and how it is opened and kept.

import { call, type Grid, type Made, type Opened, type Order, type Project } from "./api";
import { keep, load } from "./store";
import { Tileset } from "./tileset";

/** A map in the editor. If it is one of the examples, its name is that example's. */
export interface Draft {
  map: Grid;
  locks: Uint8Array;
  example: boolean;
  worked?: boolean; // whether it is more than one roll of the generator
}

export interface Work extends Project {
  painted: Map<string, Grid | null>; // examples that were changed, added or (null) left out
  seen: Map<string, number>; // a digest of each example, as its file last had it
  request: Pick<Order, "width" | "height" | "rule" | "seed" | "weights">;
  count: number;
  draft?: Draft;
}

/** What is open. It is whole once openSet has first returned. */
export const session = { home: "", sheet: [] as Made[], sheetOf: "" } as {
  home: string;
  work: Work;
  opened: Opened;
  tileset: Tileset;
  sheet: Made[];
  sheetOf: string; // the order that the sheet answers
};

function keyOf(set: string): string {
  return `set ${set} ${set === "files" ? session.home : ""}`;
}

export function save(): void {
  keep(keyOf(session.work.set), session.work);
}

export function examples(): Grid[] {
  const all = new Map([...session.opened.examples.map((map): [string, Grid] => [map.name, map]), ...session.work.painted]);
  return [...all.values()].filter((map) => map !== null);
}

export function project(): Project {
  const { set, names, solid, grid, painted } = session.work;
  return { set, names, solid, grid, examples: painted.size > 0 ? examples() : undefined };
}

export function order(index: number): Order {
  return { project: project(), ...session.work.request, index };
}

export function freshSeed(): number {
  return 1 + Math.floor(Math.random() * 999_999);
}

export function draftOf(map: Grid, example = false): Draft {
  return { map: structuredClone(map), locks: new Uint8Array(map.tiles.length), example };
}

/** Returns the map in the editor, which to begin with is the sheet's first, or a copy of an example. */
export function draft(): Draft {
  session.work.draft ??= draftOf(session.sheet[0]?.map ?? { ...examples()[0], name: "map" });
  return session.work.draft;
}

function firstWork(set: string, opened: Opened): Work {
  const { width, height } = opened.examples[0];
  const rule = set === "arena" ? "chase" : opened.rule;
  const request = { width: Math.min(width, 200), height: Math.min(height, 200), rule, seed: freshSeed(), weights: {} };
  return { set, solid: {}, grid: "", painted: new Map(), seen: new Map(), request, count: 20 };
}

/** Returns a name that no other has. */
export function unique(name: string, others: Grid[]): string {
  let tried = name;
  for (let n = 2; others.some((map) => map.name === tried); n++) tried = `${name} ${n}`;
  return tried;
}

function digest({ width, tiles }: Grid): number {
  return tiles.reduce((sum, tile) => Math.imul(sum ^ tile, 16777619) ^ (sum >>> 15), width);
}

/** Keeps what was painted on an example. One that is as its file has it again counts as unpainted. */
export function keepPainted(map: Grid): void {
  const { painted, seen } = session.work;
  if (seen.get(map.name) === digest(map)) painted.delete(map.name);
  else painted.set(map.name, structuredClone(map));
}

/** Follows an example whose file has changed. If it was painted, both are kept. */
function follow(map: Grid): void {
  const { work } = session;
  const painted = work.painted.get(map.name);
  if (painted) {
    const name = unique(`${map.name}, painted`, examples());
    work.painted.delete(map.name);
    if (digest(painted) !== digest(map)) work.painted.set(name, { ...painted, name });
  }
  const old = work.draft;
  if (!old?.example || old.map.name !== map.name) return;
  work.draft = draftOf(map, true);
  for (let y = 0; y < Math.min(old.map.height, map.height); y++) {
    const start = y * old.map.width;
    work.draft.locks.set(old.locks.subarray(start, start + Math.min(old.map.width, map.width)), y * map.width);
  }
}

export function leftOut(): string[] {
  return session.opened.examples.map(({ name }) => name).filter((name) => session.work.painted.get(name) === null);
}

export function bringBack(): void {
  for (const name of leftOut()) session.work.painted.delete(name);
}

export type Legend = Pick<Project, "solid" | "grid">;

async function open(set: string, kept: Work | undefined, legend: Legend, signal: AbortSignal): Promise<void> {
  const opened = await call("open", { set, names: kept?.names, ...legend }, signal);
  for (const [i, map] of opened.examples.entries()) map.name = unique(map.name, opened.examples.slice(0, i));
  const tileset = await Tileset.of(opened);
  signal.throwIfAborted();
  const work = Object.assign(kept ?? firstWork(set, opened), legend, { names: opened.names });
  Object.assign(session, { opened, tileset, work });
  const before = work.seen;
  work.seen = new Map(opened.examples.map((map) => [map.name, digest(map)]));
  for (const map of opened.examples) if (before?.get(map.name) !== work.seen.get(map.name)) follow(map);
  if (examples().length === 0) bringBack(); // the others' files are gone
  keep(`last ${session.home}`, set);
  save();
}

export async function openSet(set: string, signal: AbortSignal, afresh = false): Promise<void> {
  const kept = afresh ? undefined : await load<Work>(keyOf(set));
  await open(set, kept, { solid: kept?.solid ?? {}, grid: kept?.grid ?? "" }, signal);
  Object.assign(session, { sheet: [], sheetOf: "" });
}

/** Opens the set again. A change to its legend is kept only if the server takes it. */
export function reopen(signal: AbortSignal, change: Partial<Legend> = {}): Promise<void> {
  const { set, solid, grid } = session.work;
  return open(set, session.work, { solid, grid, ...change }, signal);
}
