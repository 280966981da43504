// Draws the selection again, or the whole map, and keeps what is locked.

import { type Order, Refusal } from "../api";
import { generate } from "../cards";
import { changeReading } from "../legend";
import { repeat } from "../repeat";
import { refresh } from "../shell";
import { run, say, stop } from "../status";
import { absorb, copyOf, draft, freshSeed, order, sameMap, session, titleOfMap } from "../work";
import { banner, commit, history, judge, region, show, view } from "./canvas";

const mostInBatch = 40;
const mostCellsAhead = 1 << 16;
const mostTiles = 12_000; // a project may have 16,384, and each roll with backdrops adds some

/** A map that has been asked for. */
interface Roll {
  request: Order;
  made: ReturnType<typeof generate>;
  controller: AbortController;
}

let batch = { seed: freshSeed(), index: -1 };
let ahead: (Roll & { key: string }) | undefined; // the next whole map, which is made while the last is looked at

function roll(lot: Partial<Order>): Roll {
  const { width, height } = draft().map;
  const request = { ...order(0), width, height, ...lot, unjudged: true };
  const controller = new AbortController();
  return { request, controller, made: generate(request, session.tileset, controller.signal) };
}

/** Returns a text that changes with all that a whole map depends on, but for the seed. */
function keyOfBatch(): string {
  const { project, rule, weights } = order(0);
  return JSON.stringify([{ ...project, names: [] }, rule, weights, draft().map.width, draft().map.height, session.opened.stamp]);
}

/** Whole maps come in batches of one seed, for which the server has its generator ready. */
function rollWhole(): Roll {
  batch = batch.index + 1 < mostInBatch ? { ...batch, index: batch.index + 1 } : { seed: freshSeed(), index: 0 };
  return roll({ ...batch, failed: batch.index }); // all the earlier ones may have
}

export function dropAhead(): void {
  ahead?.controller.abort();
  ahead = undefined;
}

/** Begins to make the next whole map, if that is what a reroll would ask for and it is not long work. */
export function rollAhead(): void {
  const { locks, example } = draft();
  dropAhead();
  if (example || view.selection || locks.length > mostCellsAhead || locks.includes(1)) return;
  ahead = { ...rollWhole(), key: keyOfBatch() };
  ahead.made.catch(() => {}); // it is awaited if it is wanted
}

function nextRoll(free: number[]): Roll {
  const { map } = draft();
  const ready = free.length === map.tiles.length && ahead?.key === keyOfBatch() && ahead;
  if (ready) {
    ahead = undefined;
    return ready;
  }
  dropAhead();
  return free.length === map.tiles.length ? rollWhole() : roll({ map: { ...copyOf(map), name: "reroll-map" }, free, seed: freshSeed() });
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
    const free = region().filter((place) => !own.locks[place]);
    if (free.length === 0) throw new Error("Every selected cell is locked. Unlock some, or select others.");
    const { request, made, controller } = nextRoll(free);
    signal.onabort = () => controller.abort();
    const { map, tileset, command } = await made.catch(refuse);
    signal.throwIfAborted();
    const next = absorb(map, tileset);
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
    if (!request.free) rollAhead();
    if (example) say(`This is now a map of its own. The example ${titleOfMap(example)} is as you left it.`);
    if (example) refresh();
  });
}
