// The server's routes, and the shapes of what they take and give.

import { load } from "./store";

export type Cell = [x: number, y: number];

/** A thing that lies on a map apart from its tiles. */
export interface MapObject {
  id: string;
  layer: string;
  class: string;
  name: string;
  at: Cell;
  cells: Cell[];
  properties: { name: string; value: string; type: string }[];
  tags: string[];
  /** Bit i stands for the sign i of Opened. */
  kinds: number;
  /** The key under which the legend has its tags, or would have. */
  key: string;
  /** Where an example has it, if it has points. Those move with it. */
  home?: Cell | null;
  details: unknown;
}

export interface Grid {
  name: string;
  width: number;
  height: number;
  tiles: number[];
  objects?: MapObject[];
}

/** A legend's file, or changes to one. In those a null removes a key or an entry. */
export interface Legend {
  tiles?: Record<string, string[] | null>;
  objects?: Record<string, string[] | null>;
  [setting: string]: unknown;
}

export interface Project {
  set: string;
  names?: string[];
  legend: Legend;
  /** Clicks from the first release, which the server turns into changes to the legend. */
  solid?: Record<string, boolean>;
  grid: string;
  /** The maps that were left out or brought back, by name. */
  chosen: Record<string, boolean>;
  examples?: Grid[];
}

export interface Atlas {
  columns: number;
  looks: number;
  sprite: Cell;
  offset: Cell;
  box: Cell;
  steps: [Cell, Cell, Cell, Cell];
  outline: number[];
}

/** How one kind of cell, such as an exit, is marked. Its shapes lie in a square from 0 to 1. */
export interface Sign {
  name: string;
  tint: string;
  shapes: { points: Cell[]; color: string; width: number }[];
}

/** Some tiles, with what each means. */
export interface Meanings {
  names: string[];
  tags: string[][];
  kinds: number[];
}

/** Tiles that no example has, as a map with backdrops gets them. */
export interface MoreTiles extends Meanings {
  columns: number;
  image: string;
}

export interface Opened extends Meanings {
  signs: Sign[];
  legend: Legend;
  grid: string;
  side: boolean;
  /** The rule that suits the examples, or "" if none can judge them. */
  rule: string;
  hasArt: boolean;
  format: string;
  notes: string[];
  /** Files that can be exported, without which the maps have no art. */
  art: string[];
  savesTo: string;
  stamp: string;
  examples: Grid[];
  leftOut: string[];
  look: string;
  atlas: Atlas;
  /** It is null if the page has said that it holds this look. */
  image: string | null;
  background: string;
}

export interface Carried {
  names: string[];
  legend: Legend | null;
  maps: Grid[];
  weights: Record<string, number>;
  notes: string[];
}

export interface Sprite {
  image: string;
  box: [left: number, top: number, width: number, height: number];
  opacity: number;
}

export interface MapArt {
  under: Sprite[];
  over: Sprite[];
  whole: boolean;
  images: Record<string, string>;
}

export interface Group {
  key: string;
  name: string;
  count: number;
  tags: string[];
}

export interface Survey {
  layers: Group[];
  objects: Group[];
  guesses: { section: string; key: string; tag: string; subject: string; off: boolean }[];
}

/** Gives a tag to some tiles, to a key such as a layer's or to a key of objects, or takes it from them. */
export interface Mark {
  tiles?: string[];
  key?: string;
  object?: string;
  tag: string;
  off?: boolean;
}

export interface Order {
  project: Project;
  width: number;
  height: number;
  rule: string;
  seed: number;
  weights: Record<string, number>;
  index: number;
  map?: Grid;
  free?: number[];
  failed?: number;
  unjudged?: boolean;
  newStacks?: boolean;
}

export interface Question {
  project: Project;
  map: Grid;
  rule?: string;
  at?: Cell;
  weights?: Record<string, number>;
}

export interface Verdict {
  playable: boolean;
  path: Cell[];
  traps: Cell[];
  problems: { cause: string; cells: Cell[] }[];
  words: string;
  command: string;
}

export interface Made {
  map: Grid;
  verdict: Verdict | null;
  command: string;
  more: MoreTiles | null;
}

export interface Download {
  name: string;
  data: string | null;
}

export interface Odds {
  tile: string;
  context: { cell: Cell; tile: string }[];
  where: string[];
  rivals: { tile: string; chance: number; count: number; fits: boolean }[];
  example: string;
  at: Cell;
  exact: boolean;
  command: string;
}

export interface Firing {
  cell: Cell;
  reads: Cell[];
  rivals: { tile: string; weight: number }[];
  tile: string;
}

export interface NetRun {
  width: number;
  height: number;
  firings: Firing[];
  command: string;
}

export interface SetList {
  ids: string[];
  home: string;
  formerHomes: string[] | null;
  stamp: string;
  error: string;
}

/** Each route's request and answer. Those of the games are added in play/routes.ts. */
export interface Routes {
  sets: [object, SetList];
  open: [Partial<Project> & { look?: string; hasRule?: boolean }, Opened];
  carry: [{ project: Project; maps: Grid[]; weights: Record<string, number> }, Carried];
  art: [{ project: Project; map: Grid; cell: number; have: string[] }, MapArt];
  study: [Project, object];
  survey: [Project, Survey];
  mark: [{ project: Project; marks: Mark[] }, Legend];
  place: [Question & { tag: string }, { map: Grid; names: string[]; legend: Legend | null; note: string }];
  upload: [Record<string, string>, string];
  legend: [Project, Download];
  generate: [Order, Made];
  judge: [Question, Verdict | null];
  export: [Partial<Order> & { what: string; forCommand?: boolean }, Download];
  explain: [Question, Odds];
  net: [Pick<Order, "project" | "seed">, NetRun];
}

/** Why the server said no, and the cells at fault. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly cells: Cell[],
    /** The work gave up, so another seed may do. */
    readonly limit: boolean,
  ) {
    super(message);
  }
}

/** Calls a route. If the server has lost files that were opened in the page, it sends them again. */
export async function call<R extends keyof Routes>(route: R, input: Routes[R][0], signal?: AbortSignal): Promise<Routes[R][1]> {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(input), signal };
  const response = await fetch(`api/${route}`, request).catch((error: unknown) => {
    throw signal?.aborted ? error : new Error("The workshop does not answer. Start quarry workshop again; your work is kept here.");
  });
  const output = await response.json();
  signal?.throwIfAborted();
  if (response.ok) return output;
  const files = output.lost && (await load<Record<string, string>>(`files ${output.lost}`));
  if (files && (await call("upload", files, signal)) === output.lost) return call(route, input, signal);
  throw new Refusal(output.error, output.cells ?? [], output.limit);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
}

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(text);
}
