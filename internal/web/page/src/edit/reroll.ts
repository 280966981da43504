// Draws the selection again, or the whole map, and keeps what is locked.

import { type Order, Refusal } from "../api";
import { generate } from "../cards";
import { changeReading } from "../legend";
import { repeat } from "../repeat";
import { refresh } from "../shell";
import { busy, run, say, stop } from "../status";
import { absorb, copyOf, draft, freshSeed, order, sameMap, session, titleOfMap } from "../work";
import { banner, commit, history, judge, region, show, view } from "./canvas";

const mostInBatch = 40;
const mostCellsAhead = 1 << 16;
const mostTiles = 12_000; // a project may have 16,384, and each roll with backdrops adds some
const pause = 120; // ms without a change, after which the next reroll is begun

/** A map that has been asked for. */
interface Roll {
  key: string;
  request: Order;
  made: ReturnType<typeof generate>;
  controller: AbortController;
}

// What the next reroll will use. Whole maps come in batches of one seed, for which the server has its generator ready.
let batch = { seed: freshSeed(), index: 0 };
let seedOfPart = freshSeed();

let ahead: Roll | undefined; // the next reroll, which is made while the map is looked at
let timer: number | undefined;

function freePlaces(): number[] {
  const { locks } = draft();
  return region().filter((place) => !locks[place]);
}

/** Returns what a reroll of some places asks for. */
function requestFor(free: number[]): Order {
  const { map } = draft();
  const whole = { ...batch, failed: batch.index }; // all the earlier ones may have
  const lot = free.length === map.tiles.length ? whole : { map: { ...copyOf(map), name: "reroll-map" }, free, seed: seedOfPart };
  return { ...order(0), width: map.width, height: map.height, ...lot, unjudged: true };
}

/** Returns the reroll of some places, which may have been begun already. */
function rollOf(free: number[]): Roll {
  const request = requestFor(free);
  const names = request.free ? request.project.names : []; // a whole map is the same with any
  const key = JSON.stringify([{ ...request, project: { ...request.project, names } }, session.opened.stamp]);
  if (ahead?.key === key) return ahead;
  dropAhead();
  const controller = new AbortController();
  return { key, request, controller, made: generate(request, session.tileset, controller.signal) };
}

export function dropAhead(): void {
  clearTimeout(timer);
  ahead?.controller.abort();
  ahead = undefined;
}

/** Begins the next reroll, unless that is long work or would learn from an example that is being painted. */
function rollAhead(): void {
  if (busy("job")) return;
  const free = freePlaces();
  const isPainted = draft().example && session.work.painted.has(draft().map.name);
  if (isPainted || free.length === 0 || draft().locks.length > mostCellsAhead) {
    dropAhead();
    return;
  }
  const roll = rollOf(free);
  ahead = roll;
  roll.made.catch((error: Error) => {
    if (ahead === roll && !(error instanceof Refusal)) ahead = undefined; // asking again may do
  });
}

/** Begins the next reroll once the map, its locks and the selection have stopped changing. */
export function rollAheadSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(rollAhead, pause);
}

/** Returns the reroll of some places, and moves on to another seed. */
function takeRoll(free: number[]): Roll {
  const roll = rollOf(free);
  ahead = undefined;
  if (roll.request.free) seedOfPart = freshSeed();
  else batch = batch.index + 1 < mostInBatch ? { ...batch, index: batch.index + 1 } : { seed: freshSeed(), index: 0 };
  return roll;
}

function refuse(error: Error): never {
  if (error instanceof Refusal) {
    view.faults = error.cells;
    banner.tell("bad", `That cannot be rerolled\n${error.message}`);
    show();
  }
  throw error;
}

export function reroll(): Promise<void> {
  return run("job", async (signal) => {
    if (session.opened.names.length > mostTiles) await changeReading(() => ({})); // drops those that no map has
    history();
    const own = draft();
    const free = freePlaces();
    if (free.length === 0) throw new Error("Every selected cell is locked. Unlock some, or select others.");
    const { request, made, controller } = takeRoll(free);
    signal.onabort = () => controller.abort();
    const { map, tileset, command } = await made.catch(refuse);
    signal.throwIfAborted();
    const next = absorb(map, tileset);
    rollAheadSoon();
    if (sameMap(next, own.map)) return say("The same tiles came up. Reroll again, or select more.");
    stop("verdict");
    history().mark();
    const example = own.example && own.map.name;
    Object.assign(own.map, { name: example ? "map" : own.map.name, tiles: next.tiles, objects: next.objects });
    Object.assign(view, { verdict: null, faults: [] });
    own.example = false;
    commit(request.free !== undefined);
    banner.outdate();
    repeat(command, request);
    judge(true);
    if (example) say(`This is now a map of its own. The example ${titleOfMap(example)} is as you left it.`);
    if (example) refresh();
  });
}
