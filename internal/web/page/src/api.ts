// The server's routes, and the shapes of what they take and give.

import { load } from "./store";

export type Cell = [x: number, y: number];

export interface Grid {
  name: string;
  width: number;
  height: number;
  tiles: number[];
}

export interface Project {
  set: string;
  names?: string[];
  solid: Record<string, boolean>;
  grid: string;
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

export interface Opened {
  names: string[];
  tags: string[][];
  grid: string;
  side: boolean;
  /** The rule that suits the examples, or "" if none can judge them. */
  rule: string;
  hasArt: boolean;
  format: string;
  notes: string[];
  stamp: string;
  examples: Grid[];
  atlas: Atlas;
  image: string;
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
}

export interface Question {
  project: Project;
  map: Grid;
  rule?: string;
  at?: Cell;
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

/** Each route's request and answer. Those of the games are added in play/routes.ts. */
export interface Routes {
  sets: [object, { ids: string[]; home: string; stamp: string; error: string }];
  open: [Project, Opened];
  upload: [Record<string, string>, string];
  legend: [Project, Download];
  generate: [Order, Made];
  judge: [Question, Verdict | null];
  export: [Partial<Order> & { what: string }, Download];
  explain: [Question, Odds];
  net: [Pick<Order, "project" | "seed">, NetRun];
}

/** Why the server said no, and the cells at fault. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly cells: Cell[],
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
  throw new Refusal(output.error, output.cells ?? []);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
}

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(text);
}
