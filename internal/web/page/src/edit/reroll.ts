// Draws the selection again, or the whole map, and keeps what is locked.

import { call, type Order, Refusal } from "../api";
import { repeat } from "../repeat";
import { refresh } from "../shell";
import { run, say, stop } from "../status";
import { copyOf, draft, freshSeed, order, sameMap } from "../work";
import { banner, commit, history, judge, region, show, view } from "./canvas";

let batch = { seed: freshSeed(), index: -1 };

/** Whole maps come in batches of one seed, for which the server has its generator ready. */
function nextOfBatch(): typeof batch {
  batch = batch.index < 39 ? { ...batch, index: batch.index + 1 } : { seed: freshSeed(), index: 0 };
  return batch;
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
    const own = draft();
    const { map, locks } = own;
    const free = region().filter((place) => !locks[place]);
    if (free.length === 0) throw new Error("Every selected cell is locked. Unlock some, or select others.");
    const isPart = free.length < locks.length;
    const lot = isPart ? { map: { ...copyOf(map), name: "reroll-map" }, free, seed: freshSeed() } : nextOfBatch();
    const request: Order = { ...order(0), width: map.width, height: map.height, ...lot, unjudged: true };
    request.failed = request.index; // for all that the page knows
    const made = await call("generate", request, signal).catch(refuse);
    if (sameMap(made.map, map)) return say("The same tiles came up. Reroll again, or select more.");
    stop("verdict");
    history().mark();
    Object.assign(map, { tiles: made.map.tiles, objects: made.map.objects });
    Object.assign(view, { verdict: null, faults: [] });
    const wasExample = own.example && map.name;
    if (wasExample) Object.assign(own, { example: false }).map.name = "map";
    commit(isPart);
    banner.outdate();
    repeat(made.command, request);
    judge(true);
    if (wasExample) say(`This is now a map of its own. The example ${wasExample} is as you left it.`);
    refresh();
  });
}
