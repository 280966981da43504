// "Let me play it", for a level that is seen from the side.

import { type Cell, call } from "../api";
import { type Action, type Child, el, fill, hint, row, section } from "../dom";
import type { Pen } from "../pen";
import { repeat } from "../repeat";
import { ruleChoice } from "../sheet";
import { type Job, refresh, typing } from "../shell";
import { run, stop } from "../status";
import { colors } from "../tints";
import { viewport } from "../viewport";
import { draft, project, session } from "../work";
import { type Body, bodyIn, Fate } from "./body";
import type { Level } from "./routes";

const frameTime = 1000 / 30; // ms
const framesPerCell = 3; // when the proof is watched

const banner = el("div.banner");
const held = new Set<string>();
let level: Level | undefined;
let step: (() => boolean) | null = null; // plays a frame, and reports whether there are more
let place: Cell | null = null; // the body's middle and feet, in cells
let proofShown = false;
let timer = 0;

function tell(kind: string, text: string, more = ""): void {
  fill(banner, el("b", text), el("span", more)).className = `banner ${kind}`;
}

function down(...codes: string[]): number {
  return Number(codes.some((code) => held.has(code)));
}

function onKey(event: KeyboardEvent): void {
  if (event.type === "keyup") held.delete(event.code);
  else if (!typing(event)) held.add(event.code);
  if (!typing(event) && /^(Arrow|Space)/.test(event.code)) event.preventDefault();
}

function steer(body: Body): boolean {
  const fate = body.advance(
    down("ArrowRight", "KeyD") - down("ArrowLeft", "KeyA"),
    down("ArrowDown", "KeyS") - down("ArrowUp", "KeyW"),
    down("Space"),
  );
  place = [body.place(0), body.place(1)];
  if (fate === Fate.Won) tell("good", "✓ You made it", "Press R to run it again.");
  if (fate === Fate.Dead) tell("bad", "✕ You did not make it", "Press R to try again, or P to watch the proof.");
  return fate === Fate.Running;
}

function tick(): void {
  if (!step) return;
  if (!step()) step = null;
  if (!place) return;
  const { map } = draft();
  const [cell, { clientWidth, clientHeight }] = [session.tileset.atlas.box, viewport.element];
  const zoom = Math.min(48 / cell[1], clientHeight / (cell[1] * Math.min(map.height + 2, 20)));
  const follow = (axis: number, at: number, cells: number, seen: number): number => {
    const [whole, half] = [cells * cell[axis], seen / zoom / 2];
    return whole < 2 * half ? whole / 2 : Math.min(whole - half, Math.max(half, at * cell[axis]));
  };
  viewport.look([follow(0, place[0], map.width, clientWidth), follow(1, place[1], map.height, clientHeight)], zoom);
}

function play(): Promise<void> {
  return run("job", async (signal) => {
    const { map } = draft();
    if (!session.tileset.upright) return tell("bad", "✕ This map cannot be run through", "That takes square cells in rows and columns.");
    level ??= await call("level", { project: project(), map, rule: session.work.request.rule }, signal).catch((error: Error) => {
      if (!signal.aborted) tell("bad", "✕ This map cannot be run through", error.message);
      throw error;
    });
    repeat(level.verdict.command, { map });
    if (level.verdict.path.length === 0) return tell("bad", "✕ There is nowhere to start", level.verdict.words);
    const body = await bodyIn(level, map.width);
    signal.throwIfAborted();
    step = () => steer(body);
    tell("none", "Reach the goal", `The check says: ${level.verdict.words.split("\n")[0]}.`);
  });
}

function watch(): void {
  if (!level || level.verdict.path.length === 0) return;
  const { path, playable, words } = level.verdict;
  let frame = 0;
  stop("job");
  proofShown = true;
  tell("none", playable ? "Watching the proof" : "Watching how far the player gets");
  refresh();
  step = () => {
    const along = frame++ / framesPerCell;
    const [from, to] = [Math.floor(along), Math.ceil(along)].map((i) => path[Math.min(i, path.length - 1)]);
    place = [from[0] + (to[0] - from[0]) * (along % 1) + 0.5, from[1] + (to[1] - from[1]) * (along % 1) + 1];
    if (along >= path.length - 1) tell(playable ? "good" : "bad", playable ? "✓ That is the proof" : "✕ That is as far as it goes", words);
    return along < path.length - 1;
  };
}

function overlay(pen: Pen): void {
  if (proofShown) pen.proof(level?.verdict ?? null);
  if (!place) return;
  const { context, cell } = pen;
  const [x, y] = [place[0] * session.tileset.atlas.box[0], place[1] * session.tileset.atlas.box[1]];
  context.beginPath();
  context.roundRect(x - cell / 4, y - (cell * 13) / 16, cell / 2, (cell * 13) / 16, cell / 6);
  Object.assign(context, { strokeStyle: colors.paper, lineWidth: cell / 8 }).stroke();
  Object.assign(context, { fillStyle: colors.evader }).fill();
  context.fillStyle = colors.paper;
  for (const eye of [-0.13, 0.05]) context.fillRect(x + eye * cell, y - 0.62 * cell, cell / 11, cell / 7);
}

function toggleProof(): void {
  proofShown = !proofShown;
  viewport.redraw();
  refresh();
}

const actions: Action[] = [
  { label: "Run again", key: "R", primary: true, run: play },
  { label: "Watch the proof", key: "P", run: watch },
  { label: "Show the path", key: "V", pressed: () => proofShown, run: toggleProof },
];

function release(): void {
  held.clear();
}

export const runJob: Job = {
  actions,
  side: () => [
    section("Run and jump", row(...actions)),
    section("Goal", ruleChoice(), hint("Where a map has goal tiles, they are the goal.")),
    section("Keys", hint("← → or A D run. Space jumps, higher if it is held. ↑ ↓ or W S climb.")),
    section("Physics", hint("These are the physics that the proof uses. Enemies that move stand still, and do no harm.")),
  ],
  enter(): Child[] {
    [level, step, place] = [undefined, null, null];
    viewport.show(session.tileset, draft().map);
    viewport.overlay = overlay;
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey);
    addEventListener("blur", release);
    timer = setInterval(tick, frameTime);
    tell("none", "Checking…");
    play();
    return [el("div.column", banner, viewport.element)];
  },
  leave(): void {
    for (const type of ["keydown", "keyup"] as const) removeEventListener(type, onKey);
    removeEventListener("blur", release);
    clearInterval(timer);
    release();
    viewport.fit();
  },
};
