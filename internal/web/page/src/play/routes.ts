// The routes of the games, and the shapes of what they take and give.

import type { Cell, Grid, Order, Question, Verdict } from "../api";

/** A position in cells, which need not be whole. */
export type Point = [x: number, y: number];

/** Something to reach, take or open. */
export interface Thing {
  kind: "end" | "collectable" | "key" | "ability" | "lock";
  name: string;
  cells: Cell[];
}

export interface RunQuestion extends Question {
  collect: boolean;
  trial: object;
}

export interface Course {
  level: string;
  model: "movement" | "jump" | "digging";
  fps: number;
  body: Point;
  starts: Cell[];
  things: Thing[];
}

export interface RunProof {
  verdict: Verdict & { digs?: Cell[] };
  meaning: string;
  start: number;
  runs: { start: number; inputs: [frames: number, buttons: string][]; track: Point[] }[];
}

export interface Ground {
  field: string;
  tops: number[];
  start: Cell;
  things: Thing[];
  oneWays: [Cell, Cell][] | null;
  leaps: [Cell, Cell][] | null;
  verdict: Verdict | null;
  note: string;
  proof: Cell[] | null;
}

export interface Standing {
  lost: boolean;
  moves: Cell[] | null;
  shut: Cell[] | null;
  moving: boolean;
  done: boolean[] | null;
  spare: number;
}

export type Sides<T> = [pursuers: T, evaders: T];

export interface ChaseRules {
  pursuers: number;
  evaders: number;
  players: Sides<string>;
  speeds: Sides<number>;
  flying: Sides<boolean>;
  sight: number;
  cone: number;
  occlusion: boolean;
  difficulty: number;
  exits: Cell[];
}

export interface Edit {
  edit: "open" | "close" | "exit";
  at: Cell;
  off?: boolean;
}

export interface Turn extends Question, ChaseRules {
  replay: string;
  seed: number;
  edits: Edit[];
  edited: boolean;
  move?: Cell[];
  steps: number;
  until: number;
  shown: number;
  heat: boolean;
  zones: boolean;
}

export interface Duel {
  reason: string;
  territory: Cell[] | null;
  zones: { main: Cell[]; negations: Cell[][] }[] | null;
}

export interface Scene {
  replay: string;
  seed: number;
  states: number;
  shown: number;
  turns: number;
  over: boolean;
  toMove: number;
  command: string;
  rows: string[];
  grid: string;
  exits: Cell[];
  tagged: Cell[];
  doors: Cell[];
  foreign: boolean;
  pieces: Sides<(Cell | null)[]>;
  left: number;
  captured: number;
  escaped: number;
  fog: Cell[];
  cones: { at: Cell; facing: number; width: number; cells: Cell[] }[];
  moves: Cell[][] | null;
  survival: number[] | null;
  zones: { duels: Duel[] } | null;
  note: string;
}

export type WorldOrder = Pick<Order, "project" | "width" | "height" | "rule" | "seed" | "weights">;

export interface Chunk {
  map: Grid;
  /** The way that the world runs, or "" if it goes on to all sides. */
  strip: "" | "right" | "left" | "top" | "bottom";
  command: string;
}

declare module "../api" {
  interface Routes {
    course: [RunQuestion, Course];
    prove: [RunQuestion, RunProof];
    ground: [Question & { world: boolean; level: number }, Ground];
    stroll: [{ field: string; path: Cell[] }, Standing];
    chase: [Turn, Scene];
    chunk: [WorldOrder & { at: Cell }, Chunk];
  }
}
