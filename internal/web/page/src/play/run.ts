// One course as it is played or watched: where the player is, and what the screen says of it.

import type { Cell } from "../api";
import type { Pen } from "../pen";
import { colors } from "../tints";
import { viewport } from "../viewport";
import { draft, session } from "../work";
import type { Arc, Body, Status } from "./body";
import { closeUp, drawArcs, drawPlayer, drawTrack, pixelOf } from "./figures";
import type { Course, Point, RunProof } from "./routes";
import { checkSays, score, tell } from "./screen";
import { pockets, without } from "./things";

/** What is drawn over the level. */
export const shown = { arcs: true, path: false };

const framesPerCell = 3; // when a proof that has no buttons is watched

export class Run {
  proof?: RunProof;
  check = "Checking…"; // what the banner says of the proof
  start = 0;
  private spot?: Cell; // where the user has put the player
  private state: "waiting" | "playing" | "watching" | "watched" = "waiting";
  private script?: Generator<unknown>; // plays the proof, a frame at a time
  private status?: Status;
  private ghost?: Point; // where the player is along a proof that has no buttons
  private arcs: Arc[] = []; // from where the player last stood
  private looks = 1;
  private drawn = ""; // what the map on the screen lacks

  /** Begins a course. If it takes the place of another on the same map, the player stays where it was. */
  constructor(
    private readonly body: Body,
    readonly course: Course,
    before?: Run,
  ) {
    body.load(course);
    this.begin(Math.min(before?.start ?? 0, course.starts.length - 1));
    if (before?.status && this.start >= 0) {
      const [x, y] = before.status.feet;
      const moved = before.state === "playing" && before.status.fate === "running";
      Object.assign(this, { spot: before.spot, looks: before.looks });
      const cell: Cell | undefined = moved ? [Math.floor(x), Math.ceil(y) - 1] : before.spot;
      if (cell && this.stand(cell)) this.state = moved ? "playing" : "waiting";
    }
    this.show();
    if (this.status && !before) closeUp(session.tileset, pixelOf(session.tileset, this.status.feet));
  }

  /** Whether a press of a button gives the user the player. */
  get waits(): boolean {
    return this.start >= 0 && this.state !== "watching" && this.status?.fate === "running";
  }

  private begin(start: number): void {
    Object.assign(this, { start, script: undefined, ghost: undefined });
    if (start >= 0) this.body.begin(start);
  }

  private stand(cell: Cell): boolean {
    const fits = this.start >= 0 && this.body.put(cell);
    if (fits) this.body.step(""); // It finds the floor, and so has its arcs.
    return fits;
  }

  prove(proof: RunProof): void {
    this.proof = proof;
    this.check = checkSays(proof.verdict);
    if (this.state === "waiting" && !this.spot && this.start >= 0) this.begin(proof.start);
    viewport.redraw();
  }

  takeOver(): void {
    this.ghost = undefined;
    this.state = "playing";
  }

  from(start: number): void {
    this.spot = undefined;
    this.begin(start);
    this.takeOver();
  }

  again(): void {
    const { spot } = this;
    this.from(this.start);
    if (spot) this.put(spot);
  }

  /** Puts the player in a cell, with what it holds, and reports whether it fits. */
  put(cell: Cell): boolean {
    if (!this.stand(cell)) return false;
    this.spot = cell;
    this.script = undefined;
    this.takeOver();
    return true;
  }

  watch(): void {
    if (!this.proof || this.start < 0) return;
    this.from(this.proof.start);
    this.script = this.proof.runs.length > 0 ? this.pressButtons(this.proof) : this.followPath(this.proof.verdict.path);
    this.state = "watching";
  }

  private *pressButtons({ runs }: RunProof): Generator<unknown> {
    for (const [i, { start, inputs }] of runs.entries()) {
      for (let frame = 0; i > 0 && frame < this.course.fps; frame++) yield;
      this.start = start;
      this.body.begin(start);
      for (const [frames, buttons] of inputs) for (let frame = 0; frame < frames; frame++) yield this.press(buttons);
    }
  }

  private *followPath(path: Cell[]): Generator<unknown> {
    for (const [i, [x, y]] of path.entries()) {
      const [fromX, fromY] = path[Math.max(0, i - 1)];
      this.looks = Math.sign(x - fromX) || this.looks;
      for (let left = framesPerCell - 1; left >= 0; left--) {
        this.ghost = [x + 0.5 + ((fromX - x) * left) / framesPerCell, y + 1 + ((fromY - y) * left) / framesPerCell];
        yield;
      }
      this.body.put([x, y]);
    }
  }

  private press(buttons: string): void {
    this.looks = Number(buttons.includes("R")) - Number(buttons.includes("L")) || this.looks;
    this.body.step(buttons);
  }

  /** Plays a frame, and reports whether there are more. */
  play(buttons: string): boolean {
    if (this.start < 0) return false;
    if (!this.script) this.press(buttons);
    else if (this.script.next().done) Object.assign(this, { script: undefined, state: "watched" });
    return this.state === "watching" || (this.state === "playing" && this.status?.fate === "running");
  }

  /** Brings the map, the camera and the banner up to date. */
  show(): void {
    if (this.start < 0) {
      tell("bad", "There is nowhere to start", this.check);
      return;
    }
    const before = this.status;
    const status = this.body.status();
    status.feet = this.ghost ?? status.feet;
    this.status = status;
    const holes = (this.ghost ? this.proof?.verdict.digs : status.holes) ?? [];
    const lacks = String([status.done, holes]);
    if (lacks !== this.drawn) {
      viewport.show(session.tileset, without(draft().map, this.course.things, status.done, holes));
      score(...pockets(this.course.things, status.done, status.spare));
      this.drawn = lacks;
    }
    this.arcs = status.arcs ?? this.arcs;
    if (String(status.feet) !== String(before?.feet)) viewport.follow(pixelOf(session.tileset, status.feet));
    if (JSON.stringify(status) !== JSON.stringify(before)) viewport.redraw();
    this.report(status);
  }

  private report({ fate, reached }: Status): void {
    const { check, state, spot } = this;
    const playable = this.proof?.verdict.playable;
    const ends = this.course.things.filter(({ kind }) => kind === "end");
    const made = `You made it${reached >= 0 ? ` to ${ends[reached].name}` : ""}${spot ? `, from ${spot}` : ""}`;
    const again = "Press R to try again, or P to watch the proof.";
    const task = ends.length > 1 ? "Reach an exit or a goal" : ends.length > 0 ? `Reach ${ends[0].name}` : "Take every collectable";
    if (state === "watching") tell("none", playable ? "Watching the proof" : "Watching how far the player gets", check);
    else if (state === "watched" && playable) tell("good", "That is the proof", check);
    else if (state === "watched") tell("bad", "That is as far as it goes", check);
    else if (fate === "dead") tell("bad", "You did not make it", again);
    else if (fate === "early") tell("bad", "You finished without every collectable", again);
    else if (fate === "won") tell("good", made, "Press R to run it again.");
    else if (reached >= 0) tell("good", made, "Run on, or press R.");
    else tell("none", task, check);
  }

  draw(pen: Pen): void {
    const { tileset } = session;
    const proved = this.state === "watching" || this.state === "watched";
    if (this.proof && (shown.path || proved)) {
      const { runs, verdict } = this.proof;
      for (const { track } of runs) {
        const pixels = track.map((feet) => pixelOf(tileset, feet));
        drawTrack(pen, pixels, colors.path, 3);
      }
      pen.proof(runs.length > 0 ? { ...verdict, path: verdict.path.slice(-1) } : verdict);
    }
    if (!this.status) return;
    if (shown.arcs && !proved && this.status.fate !== "won") drawArcs(pen, tileset, this.arcs, this.looks, this.course.body[1]);
    drawPlayer(pen, pixelOf(tileset, this.status.feet), pixelOf(tileset, this.course.body), this.looks);
  }
}
