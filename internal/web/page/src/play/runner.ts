// Plays a level that is seen from the side, by the physics of its proof.

import { type Cell, call } from "../api";
import { type Action, type Child, capital, choice, hint, row, section } from "../dom";
import { changeLegend, saveLegend } from "../legend";
import { repeat } from "../repeat";
import { ruleChoice } from "../sheet";
import { type Job, refresh } from "../shell";
import { run, say, stop } from "../status";
import { viewport } from "../viewport";
import { draft, project, session } from "../work";
import { Body } from "./body";
import { mapChoice } from "./controls";
import { Frames } from "./frames";
import { type Moves, movementPanel } from "./movement";
import type { RunQuestion } from "./routes";
import { Run, shown } from "./run";
import { arrive, depart, onClick, orTell, screen, tell } from "./screen";

const meaning = hint("");
let current: Run | undefined;
let trial: Moves = {}; // keys of the legend that are not yet kept
let following = false; // a slider
let panelModel: string | undefined; // of movement, when the panel was last made
let collect = false;

const frames = new Frames({
  play: (buttons) => current?.play(buttons) === false && frames.stop(),
  show: () => current?.show(),
  wake: () => {
    if (!frames.running && current?.waits) launch(() => current?.takeOver());
  },
});

/** Sets a run up in some way, and starts its frames. */
function launch(setUp: () => void): void {
  if (!current) return;
  setUp();
  frames.start(current.course.fps);
  current.show();
}

function question(): RunQuestion {
  return { project: project(), map: draft().map, rule: session.work.request.rule, collect, trial };
}

/** Loads the level. The player stays where it was, if it has been playing. */
async function load(signal: AbortSignal): Promise<Run> {
  stop("verdict");
  const [course, body] = await Promise.all([call("course", question(), signal), Body.ready()]);
  signal.throwIfAborted();
  frames.stop();
  current = new Run(body, course, current);
  return current;
}

/** Checks the level, which may be played meanwhile. */
function prove(of: Run): Promise<void> {
  return run("verdict", async (signal) => {
    const { start } = of;
    try {
      const proof = await call("prove", question(), signal);
      meaning.textContent = proof.meaning && `${capital(proof.meaning)}.`;
      repeat(proof.verdict.command, { map: draft().map });
      of.prove(proof);
    } catch (error) {
      of.check = signal.aborted ? "The check was cancelled." : `It cannot be checked: ${(error as Error).message}.`;
    }
    if (of !== current) return;
    of.show();
    if (of.start !== start) refresh();
  });
}

async function watch(): Promise<void> {
  if (current && !current.proof) await prove(current);
  if (current?.proof) launch(() => current?.watch());
}

function open(): Promise<void> {
  return run("job", async (signal) => {
    if (!session.tileset.upright) return tell("bad", "This map cannot be run through", "That takes square cells in rows and columns.");
    prove(await orTell("This map cannot be run through", signal, load(signal)));
    refresh();
  });
}

/** Shows the arcs for some numbers at once. When they are settled, it keeps them and checks the level again. */
function tryOut(keys: Moves, settled: boolean): void {
  trial = { ...trial, ...keys };
  if (settled) run("job", keepTrial);
  else if (!following) run("job", followTrial);
}

/** Loads the level for the latest numbers, until a slider has stopped. A load is not cut short, or a slow one would never end. */
async function followTrial(signal: AbortSignal): Promise<void> {
  following = true;
  try {
    for (let loaded: Moves | undefined; loaded !== trial; await load(signal)) loaded = trial;
  } finally {
    following = false;
  }
}

async function keepTrial(signal: AbortSignal): Promise<void> {
  const loaded = await load(signal);
  const kept = trial;
  say("");
  await changeLegend(kept);
  signal.throwIfAborted();
  if (trial === kept) trial = {};
  if (loaded.course.model !== panelModel) refresh();
  prove(loaded);
}

function put(cell: Cell): void {
  say("");
  launch(() => current?.put(cell) || say("The body does not fit there."));
}

function toggle(label: string, key: string, what: keyof typeof shown): Action {
  const flip = (): void => {
    shown[what] = !shown[what];
    viewport.redraw();
    refresh();
  };
  return { label, key, pressed: () => shown[what], run: flip };
}

function toggleCollect(): void {
  collect = !collect;
  current = undefined;
  open();
}

const running: Action[] = [
  { label: "Run again", key: "R", primary: true, run: () => launch(() => current?.again()) },
  { label: "Start over", key: "H", run: () => launch(() => current?.from(current.start)) },
  { label: "Watch the proof", key: "P", run: watch },
];
const layers = [toggle("Arc", "J", "arcs"), toggle("Path", "V", "path")];

const keyHints = {
  movement: "← → or A D run. Space jumps, and X dashes. ↑ ↓ or W S climb and swim.",
  jump: "← → or A D run. Space jumps, higher if it is held. ↑ ↓ or W S climb.",
  digging: "The arrows or W A S D walk and climb. Space digs the floor ahead.",
};

function side(): Child[] {
  const course = current?.course;
  panelModel = course?.model;
  const starts = course?.starts.map((cell, i): [string, string] => [String(i), String(cell)]) ?? [];
  return [
    section(
      "Run and jump",
      mapChoice(),
      row(...running, ...layers),
      starts.length > 1 && choice("Start at", starts, String(current?.start), (start) => launch(() => current?.from(Number(start)))),
      hint(`${keyHints[course?.model ?? "jump"]} Click a cell to try from there.`),
    ),
    movementPanel(trial, meaning, tryOut),
    section(
      "Goal",
      ruleChoice(),
      row({ label: "Take every collectable", pressed: () => collect, run: toggleCollect }),
      hint("Goal tiles and exits count before an edge does. Enemies that move stand still, and do no harm."),
    ),
  ];
}

function enter(): Child[] {
  [trial, meaning.textContent] = [{}, ""];
  frames.listen(arrive());
  viewport.show(session.tileset, draft().map);
  viewport.overlay = (pen) => current?.draw(pen);
  viewport.gesture = onClick(put);
  tell("none", "Setting up…");
  open();
  return screen();
}

function leave(): void {
  current = undefined;
  depart();
}

export const runJob: Job = { actions: [...running, ...layers, saveLegend], side, enter, leave };
