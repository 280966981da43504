// Walks a map that is seen from above. The server takes each step, by the rules that it proves the map by.

import { type Cell, call } from "../api";
import { type Action, type Child, hint, plural, row, section, sleep } from "../dom";
import type { Pen } from "../pen";
import { repeat } from "../repeat";
import { type Job, refresh } from "../shell";
import { run, say, stop } from "../status";
import { colors } from "../tints";
import { viewport } from "../viewport";
import { draft, project, session } from "../work";
import { mapChoice } from "./controls";
import { closeUp, drawOneWay, drawPlayer, Glide } from "./figures";
import { arrows, cellsToward, letters, type Way, watchSteps } from "./keys";
import type { Ground, Standing } from "./routes";
import { among, arrive, checkSays, depart, onClick, orTell, same, score, screen, tell } from "./screen";
import { pockets, without } from "./things";

/** A walk so far, and the one that Undo goes back to. */
interface Walk {
  path: Cell[];
  now: Standing;
  atFirst: boolean[]; // what was reached before a step was taken
  before?: Walk;
}

const stepTime = 110; // ms, when the proof is watched
const longestShow = 20_000; // ms, in which a long proof takes several steps at a time

let visit: AbortSignal;
let ground: Ground | undefined;
let walk: Walk | undefined;
let queue = Promise.resolve(); // of the steps, so that no quick press is lost
let proof: "hidden" | "shown" | "watching" = "hidden";
let glide = new Glide();
let looks = 0;
let drawn = ""; // what the map on the screen lacks

function here(): Cell | undefined {
  return walk?.path.at(-1);
}

function askGround(signal: AbortSignal): Promise<Ground> {
  return call("ground", { project: project(), map: draft().map }, signal);
}

async function goAlong(path: Cell[], before: Walk | undefined, signal: AbortSignal): Promise<void> {
  let now = ground && (await call("stroll", { field: ground.field, path }, signal));
  if (!now || now.lost) {
    ground = await askGround(signal);
    now = await call("stroll", { field: ground.field, path }, signal);
  }
  const atFirst = path.length === 1 ? (now.done ?? []) : (walk?.atFirst ?? []);
  show({ path, now, atFirst, before });
}

function show(next: Walk): void {
  const [from, to] = [here(), next.path[next.path.length - 1]];
  walk = next;
  if (!ground) return;
  const done = next.now.done ?? [];
  if (String(done) !== drawn) viewport.show(session.tileset, without(draft().map, ground.things, done));
  drawn = String(done);
  looks = Math.sign(session.tileset.middle(to)[0] - session.tileset.middle(from ?? to)[0]);
  score(...pockets(ground.things, done, next.now.spare), plural(next.path.length - 1, "step"));
  report(ground, next);
  viewport.redraw();
}

function report({ things, verdict, note }: Ground, { now, atFirst, path }: Walk): void {
  const check = verdict ? checkSays(verdict) : `The check cannot say: ${note}.`;
  const ends = things.filter(({ kind }, i) => kind === "end" && !atFirst[i]);
  const reached = things.filter((thing, i) => ends.includes(thing) && now.done?.[i]);
  const items = things.flatMap(({ kind }, i) => (kind === "collectable" ? [now.done?.[i]] : []));
  const latest = reached.find(({ cells }) => among(cells, path[path.length - 1])) ?? reached.at(-1);
  if (proof === "watching") tell("none", verdict?.playable ? "Watching the proof" : "Watching how far the player gets", check);
  else if (now.moving) tell("none", "Choose where the teleport leads", "Click a marked cell, or press the arrow towards it.");
  else if (latest) tell("good", `You reached ${latest.name}`, check);
  else if (ends.length === 0 && items.length > 0 && !items.includes(false)) tell("good", "You took every collectable", check);
  else if (!now.moves) tell("bad", "There is no way on from here", "Press U to take the step back, or R to begin again.");
  else if (ends.length > 0) tell("none", `Walk to ${ends.length > 1 ? "the exits and goals" : ends[0].name}`, check);
  else tell("none", items.length > 0 ? "Take every collectable" : "Walk about", check);
}

/** Does something by hand, after all that has been asked for before. */
function byHand(act: (walk: Walk) => unknown): void {
  if (proof === "watching") stop("job");
  const signal = visit;
  const inTurn = async (): Promise<void> => {
    say("");
    if (walk && !signal.aborted) await act(walk);
  };
  queue = queue.then(inTurn).catch((error: Error) => void (signal.aborted || say(error.message, true)));
}

/** Steps into the first of some cells that the player can enter, and through any teleport that has one end. */
async function stepInto(cells: Cell[], from: Walk): Promise<void> {
  const to = cells.find((cell) => among(from.now.moves, cell));
  const lock = ground?.things.find(
    (thing) => thing.kind === "lock" && cells.some((cell) => among(from.now.shut, cell) && among(thing.cells, cell)),
  );
  if (!to) return lock && say(`That lock needs ${lock.name ? `the ${lock.name} key` : "a key"}.`);
  await goAlong([...from.path, to], from, visit);
  if (!walk?.now.moving || walk.now.moves?.length !== 1) return;
  await sleep(stepTime, visit);
  await goAlong([...walk.path, walk.now.moves[0]], from, visit);
}

function stepToward(way: Way): void {
  byHand((from) => {
    const at = from.path[from.path.length - 1];
    const lead = (cell: Cell): number => (cell[0] - at[0]) * way[0] + (cell[1] - at[1]) * way[1];
    const ends = from.now.moves?.toSorted((a, b) => lead(b) - lead(a)) ?? [];
    return stepInto(from.now.moving ? ends : cellsToward(session.tileset, draft().map, at, way), from);
  });
}

function click(cell: Cell): void {
  byHand((from) => {
    if (among(from.now.moves, cell) || among(from.now.shut, cell)) return stepInto([cell], from);
    return same(cell, here()) || goAlong([cell], from, visit);
  });
}

function watch(): void {
  const path = ground?.proof;
  if (!path?.length) return;
  run("job", async (signal) => {
    const before = walk;
    const stride = Math.ceil((path.length * stepTime) / longestShow);
    proof = "watching";
    try {
      for (let steps = 0; steps < path.length - 1 + stride; steps += stride) {
        await Promise.all([goAlong(path.slice(0, steps + 1), before, signal), sleep(stepTime, signal)]);
      }
    } finally {
      if (!signal.aborted || proof === "watching") proof = "shown";
      if (walk && !visit.aborted) show(walk);
      refresh();
    }
  });
}

function overlay(pen: Pen): void {
  const { tileset } = session;
  for (const [from, to] of ground?.oneWays ?? []) drawOneWay(pen, tileset.middle(from), tileset.middle(to));
  for (const leap of ground?.leaps ?? []) if (proof !== "hidden" || among(leap, here() ?? [-1, -1])) pen.line(leap, colors.ink, 0.08, true);
  if (proof !== "hidden" && ground?.verdict) pen.proof({ ...ground.verdict, path: ground.proof ?? [] });
  const at = here();
  if (!walk || !at) return;
  if (walk.now.moving) for (const cell of walk.now.moves ?? []) pen.ring(cell, colors.evader);
  const [x, y] = glide.toward(tileset, at);
  drawPlayer(pen, [x, y + 0.37 * pen.cell], [0.62 * pen.cell, 0.74 * pen.cell], looks);
  if (String([x, y]) !== String(tileset.middle(at))) viewport.follow([x, y]);
}

function togglePath(): void {
  if (proof !== "watching") proof = proof === "hidden" ? "shown" : "hidden";
  viewport.redraw();
  refresh();
}

const actions: Action[] = [
  { label: "Begin again", key: "R", primary: true, run: () => byHand((from) => ground && goAlong([ground.start], from, visit)) },
  { label: "Undo", key: "U", run: () => byHand(({ before }) => before && show(before)) },
  { label: "Watch the proof", key: "P", run: watch },
  { label: "Path", key: "V", pressed: () => proof !== "hidden", run: togglePath },
];

function enter(): Child[] {
  [ground, walk, drawn, glide, visit] = [undefined, undefined, "-", new Glide(), arrive()];
  watchSteps({ ...arrows, ...letters }, visit, stepToward);
  viewport.show(session.tileset, draft().map);
  Object.assign(viewport, { overlay, gesture: onClick(click) });
  tell("none", "Checking…");
  run("job", async (signal) => {
    ground = await orTell("This map cannot be walked", signal, askGround(signal));
    repeat(ground.verdict?.command ?? "", { map: draft().map });
    await goAlong([ground.start], undefined, signal);
    closeUp(session.tileset, session.tileset.middle(ground.start));
  });
  return screen();
}

export const walkJob: Job = {
  actions,
  side: () => [
    section(
      "On foot",
      mapChoice(),
      row(...actions),
      hint("The arrows, W A S D or the number pad walk. Two keys together go diagonally, as on hexes."),
      hint("Click a cell beside the player to step there, or any other to begin there."),
    ),
    section(
      "Rules",
      hint("Keys, locks, teleports and one-way edges count as they do in the check. An arrowhead marks a step that cannot be taken back."),
    ),
  ],
  enter,
  leave: depart,
};
