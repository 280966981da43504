// One match of a chase, as the server plays it for the page.

import { type Cell, call, type Question } from "../api";
import { Tileset } from "../tileset";
import { draft, project, session } from "../work";
import { Board } from "./board";
import type { ChaseRules, Edit, Scene, Turn } from "./routes";
import { cleared } from "./things";

/** What is drawn over a match. */
export const layers = { heat: false, zones: false };

/** After so many turns, an evader that is still free has got away. */
const mostTurns = 1000;

/** The tiles and objects on which the pieces start are not drawn, since they would look like pieces. */
function isStart(tags: string[]): boolean {
  return tags.includes("pursuer") || tags.includes("evader");
}

export class Match {
  scene?: Scene;
  private ground: Question = { project: project(), map: draft().map };
  board = new Board(session.tileset, cleared(draft().map, isStart));
  private edits: Edit[] = []; // that the server has yet to make
  private edited = false;
  private until = mostTurns;

  /** The seed of a replay from a file is 0, since nobody knows it. */
  constructor(
    readonly rules: ChaseRules,
    public seed: number,
    private replay = "",
  ) {}

  /** The side that the user plays, or -1. */
  get user(): number {
    return this.rules.players.indexOf("you");
  }

  /** Whether the state that is shown is not the last. */
  get rewound(): boolean {
    return this.scene !== undefined && this.scene.shown < this.scene.states - 1;
  }

  get timeIsUp(): boolean {
    const { scene } = this;
    return scene !== undefined && !this.rewound && !scene.over && scene.turns >= this.until && scene.toMove === 0;
  }

  /** Lets a match go on past the turn at which it has stopped. */
  extend(): void {
    while (this.timeIsUp) this.until += mostTurns;
  }

  edit(edit: Edit): void {
    this.edits.push(edit);
  }

  /** Makes any edits, then the user's move, and then some moves of the AIs. It shows the last state, or another. */
  async ask(signal: AbortSignal, more: Partial<Pick<Turn, "move" | "steps" | "shown">> = {}): Promise<Scene> {
    const { rules, ground, replay, seed, edited, until } = this;
    const edits = [...this.edits];
    const turn = { ...rules, ...layers, ...ground, replay, seed, edits, edited, until, steps: 0, shown: -1, ...more };
    try {
      const scene = await call("chase", turn, signal);
      Object.assign(this, { scene, replay: scene.replay, seed: scene.seed, edited: edited || edits.length > 0 });
      return scene;
    } finally {
      if (!signal.aborted) this.edits = this.edits.filter((edit) => !edits.includes(edit));
    }
  }

  /** Shows the first state of a replay: on the map in the editor if it was played there, and otherwise on a plain one. */
  async open(signal: AbortSignal): Promise<void> {
    const { foreign, rows, grid } = await this.ask(signal, { shown: 0 });
    if (!foreign) return;
    const plain = { set: "arena", legend: {}, chosen: {}, grid };
    const opened = await call("open", plain, signal);
    const tiles = [...rows.join("")].map((name) => opened.names.indexOf(name));
    this.ground = { project: plain, map: { name: "", width: rows[0].length, height: rows.length, tiles } };
    this.board = new Board(await Tileset.of(opened), this.ground.map);
    await this.ask(signal, { shown: 0 });
  }

  isOpen([x, y]: Cell): boolean {
    return this.scene?.rows[y][x] === ".";
  }
}
