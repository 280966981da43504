// The user's work on one set of examples, and how it is opened and kept.

import { call, type Grid, type Made, type Opened, type Order, type Project } from "./api";
import { keep, load } from "./store";
import { Tileset } from "./tileset";

/** A map in the editor. If it is one of the examples, its name is that example's. */
export interface Draft {
  map: Grid;
  locks: Uint8Array;
  example: boolean;
}

export interface Work extends Project {
  painted: Map<string, Grid | null>; // examples that were changed, added or (null) left out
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
  const walls = opened.tags.some((tags) => tags.includes("solid"));
  const rule = !walls ? "" : opened.side ? "platformer" : set === "arena" ? "chase" : "walk";
  const request = { width: Math.min(width, 200), height: Math.min(height, 200), rule, seed: freshSeed(), weights: {} };
  return { set, solid: {}, grid: "", painted: new Map(), request, count: 20 };
}

/** Returns a name that no other has. */
export function unique(name: string, others: Grid[]): string {
  let tried = name;
  for (let n = 2; others.some((map) => map.name === tried); n++) tried = `${name} ${n}`;
  return tried;
}

async function open(set: string, work: Work | undefined, signal: AbortSignal): Promise<void> {
  const opened = await call("open", { set, names: work?.names, solid: work?.solid ?? {}, grid: work?.grid ?? "" }, signal);
  for (const [i, map] of opened.examples.entries()) map.name = unique(map.name, opened.examples.slice(0, i));
  const tileset = await Tileset.of(opened);
  signal.throwIfAborted();
  Object.assign(session, { opened, tileset, work: Object.assign(work ?? firstWork(set, opened), { names: opened.names }) });
  keep(`last ${session.home}`, set);
  save();
}

export async function openSet(set: string, signal: AbortSignal, afresh = false): Promise<void> {
  const files = await load<Record<string, string>>(`files ${set}`);
  if (files) await call("upload", files, signal);
  await open(set, afresh ? undefined : await load<Work>(keyOf(set)), signal);
  Object.assign(session, { sheet: [], sheetOf: "" });
}

/** Opens the set again. Where a painted example's file has changed, both are kept. */
export async function reopen(signal: AbortSignal): Promise<void> {
  const { work, opened: before } = session;
  await open(work.set, work, signal);
  for (const map of session.opened.examples) {
    const painted = work.painted.get(map.name);
    const old = before.examples.find(({ name }) => name === map.name);
    if (JSON.stringify(old) === JSON.stringify(map)) continue;
    if (painted) {
      const name = unique(`${map.name}, painted`, examples());
      work.painted.set(name, { ...painted, name }).delete(map.name);
    }
    if (work.draft?.example && work.draft.map.name === map.name) work.draft = draftOf(map, true);
  }
  save();
}
