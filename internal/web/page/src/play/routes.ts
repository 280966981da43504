// The routes of the games, and the shapes of what they take and give.

import type { Cell, Question, Verdict } from "../api";

export interface Level {
  cells: string;
  skyGoal: number;
  jump: [height: number, gap: number];
  verdict: Verdict;
}

export interface Turn extends Question {
  replay: string;
  pursuers: number;
  evaders: number;
  sight: number;
  seed: number;
  players: [string, string];
  move?: Cell[];
  steps: number;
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
  rows: string[];
  grid: string;
  states: number;
  shown: number;
  turns: number;
  over: boolean;
  command: string;
  pieces: [(Cell | null)[], (Cell | null)[]];
  left: number;
  fog: Cell[];
  moves: Cell[][] | null;
  survival: number[] | null;
  zones: { duels: Duel[] } | null;
  note: string;
}

declare module "../api" {
  interface Routes {
    level: [Question, Level];
    chase: [Turn, Scene];
  }
}
