// Walks a map that is seen from above. The server takes each step, by the rules that it proves the map by.

import type { Cell } from "../api";
import { type Action, type Child, hint, plural, row, section, sleep } from "../dom";
import type { Pen } from "../pen";
import { repeat } from "../repeat";
import { go, type Job, refresh } from "../shell";
import { run, say, stop } from "../status";
import { colors } from "../tints";
import { viewport } from "../viewport";
import { draft, examples, session } from "../work";
import { mapChoice } from "./controls";
import { Field, leadsToAnother } from "./field";
import { closeUp, drawOneWay, drawPlayer, Glide } from "./figures";
import { arrows, letters, type Way, watchSteps } from "./keys";
import type { Ground, Standing } from "./routes";
import { among, arrive, checkSays, depart, onClick, orTell, same, score, screen, tell } from "./screen";
import { pockets } from "./things";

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
let field: Field | undefined;
let walk: Walk | undefined;
let asWorld: { set: string; on: boolean } | undefined; // once the user has chosen
let queue = Promise.resolve(); // of the steps, so that no quick press is lost
let proof: "hidden" | "shown" | "watching" = "hidden";
let glide = new Glide();
let looks = 0;
let drawn = { level: -1, done: "" }; // the map on the screen

function here({ path }: Walk): Cell {
  return path[path.length - 1];
}

function isWorld(): boolean {
  return examples().length > 1 && (asWorld?.set === session.work.set ? asWorld.on : leadsToAnother());
}

async function goAlong(path: Cell[], before: Walk | undefined, signal: AbortSignal): Promise<void> {
  const now = await field?.stroll(path, signal);
  if (now) show({ path, now, atFirst: path.length === 1 ? (now.done ?? []) : (walk?.atFirst ?? []), before });
}

function show(next: Walk): void {
  if (!field) return;
  const { tileset } = session;
  const [level, done] = [field.levelOf(here(next)), next.now.done ?? []];
  const [from, to] = [walk ?? next, next].map((one) => tileset.middle((field as Field).own(here(one))));
  if (level !== drawn.level || String(done) !== drawn.done) viewport.show(tileset, field.shown(level, done));
  if (level !== drawn.level) {
    glide = new Glide();
    closeUp(tileset, to);
  }
  [walk, drawn, looks] = [next, { level, done: String(done) }, Math.sign(to[0] - from[0])];
  score(...pockets(field.ground.things, done, next.now.spare), plural(next.path.length - 1, "step"));
  report(field.ground, next);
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
  const lock = field?.ground.things.find(
    (thing) => thing.kind === "lock" && cells.some((cell) => among(from.now.shut, cell) && among(thing.cells, cell)),
  );
  if (!to) return lock && say(`That lock needs ${lock.name ? `the ${lock.name} key` : "a key"}.`);
  await goAlong([...from.path, to], from, visit);
  if (!walk?.now.moving || walk.now.moves?.length !== 1) return;
  await sleep(stepTime, visit);
  await goAlong([...walk.path, walk.now.moves[0]], from, visit);
}

function stepToward(way: Way): void {
  byHand((from) => field && stepInto(field.toward(here(from), way, from.now), from));
}

function click(clicked: Cell): void {
  byHand((from) => {
    const cell = field?.cell(drawn.level, clicked) ?? clicked;
    if (among(from.now.moves, cell) || among(from.now.shut, cell)) return stepInto([cell], from);
    return same(cell, here(from)) || goAlong([cell], from, visit);
  });
}

function watch(): void {
  const path = field?.ground.proof;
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

/** Draws each part of the proof that is in the map on the screen. */
function drawProof(pen: Pen, on: Field): void {
  const { verdict, proof } = on.ground;
  if (!verdict || !proof) return;
  const traps = on.in(drawn.level, verdict.traps);
  let first = 0;
  for (const [i, cell] of proof.entries()) {
    const isLast = i === proof.length - 1;
    if (!isLast && on.levelOf(proof[i + 1]) === on.levelOf(cell)) continue;
    pen.proof({ ...verdict, playable: verdict.playable || !isLast, path: on.in(drawn.level, proof.slice(first, i + 1)), traps });
    first = i + 1;
  }
}

function overlay(pen: Pen): void {
  if (!field || !walk) return;
  const { tileset } = session;
  const [on, at] = [field, field.own(here(walk))];
  const shown = (pairs: Cell[][] | null): Cell[][] =>
    pairs?.map((pair) => on.in(drawn.level, pair)).filter(({ length }) => length > 1) ?? [];
  for (const [from, to] of shown(on.ground.oneWays)) drawOneWay(pen, tileset.middle(from), tileset.middle(to));
  for (const leap of shown(on.ground.leaps)) if (proof !== "hidden" || among(leap, at)) pen.line(leap, colors.ink, 0.08, true);
  if (proof !== "hidden") drawProof(pen, on);
  if (walk.now.moving) for (const cell of on.in(drawn.level, walk.now.moves ?? [])) pen.ring(cell, colors.evader);
  const [x, y] = glide.toward(tileset, at);
  drawPlayer(pen, [x, y + 0.37 * pen.cell], [0.62 * pen.cell, 0.74 * pen.cell], looks);
  if (String([x, y]) !== String(tileset.middle(at))) viewport.follow([x, y]);
}

function toggleWorld(): void {
  asWorld = { set: session.work.set, on: !isWorld() };
  go();
}

function togglePath(): void {
  if (proof !== "watching") proof = proof === "hidden" ? "shown" : "hidden";
  viewport.redraw();
  refresh();
}

const actions: Action[] = [
  { label: "Begin again", key: "R", primary: true, run: () => byHand((from) => field && goAlong([field.ground.start], from, visit)) },
  { label: "Undo", key: "U", run: () => byHand(({ before }) => before && show(before)) },
  { label: "Watch the proof", key: "P", run: watch },
  { label: "Path", key: "V", pressed: () => proof !== "hidden", run: togglePath },
];

const world: Action = { label: "All maps as one world", key: "O", pressed: isWorld, run: toggleWorld };

function enter(): Child[] {
  [field, walk, drawn, visit] = [undefined, undefined, { level: -1, done: "" }, arrive()];
  watchSteps({ ...arrows, ...letters }, visit, stepToward);
  viewport.show(session.tileset, draft().map);
  Object.assign(viewport, { overlay, gesture: onClick(click) });
  tell("none", "Checking…");
  run("job", async (signal) => {
    field = await orTell("This map cannot be walked", signal, Field.open(isWorld(), signal));
    repeat(field.ground.verdict?.command ?? "", isWorld() ? {} : { map: draft().map });
    await goAlong([field.ground.start], undefined, signal);
  });
  return screen();
}

export const walkJob: Job = {
  actions: [...actions, world],
  side: () => [
    section(
      "On foot",
      mapChoice(),
      examples().length > 1 && row(world),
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
