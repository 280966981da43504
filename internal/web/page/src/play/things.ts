// Shows what a player has taken and opened.

import type { Cell, Grid } from "../api";
import { plural } from "../dom";
import { session } from "../work";
import type { Thing } from "./routes";
import { among } from "./screen";

const tagOf = { collectable: "collectable", key: "key", ability: "grant", lock: "lock", end: "" };
const notGround = /^(solid|solidtop|deadly|hazard|climbable|rope|start|goal|exit|collectable|key|lock|grant|teleport|oneway|spring)(:|$)/;

function hasTag(tags: string[], thing: Thing): boolean {
  return tags.some((tag) => tag.split(":")[0] === tagOf[thing.kind]);
}

/** Returns the tile of plain ground that is commonest round a cell, if there is any. */
function groundNear(map: Grid, [x, y]: Cell): number | undefined {
  const counts = new Map<number, number>();
  const reach = 3;
  for (let row = Math.max(0, y - reach); row <= Math.min(map.height - 1, y + reach); row++) {
    for (let column = Math.max(0, x - reach); column <= Math.min(map.width - 1, x + reach); column++) {
      const tile = map.tiles[row * map.width + column];
      const weight = 1 / (1 + (column - x) ** 2 + (row - y) ** 2);
      if (!session.opened.tags[tile].some((tag) => notGround.test(tag))) counts.set(tile, (counts.get(tile) ?? 0) + weight);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Returns a copy of a map to draw, without the things that are taken or open, and with some holes dug. */
export function without(map: Grid, things: Thing[], done: boolean[], holes: Cell[] = []): Grid {
  const gone = things.filter((thing, i) => done[i] && thing.kind !== "end");
  const tiles = [...map.tiles];
  const tagged = (thing: Thing): Cell[] => thing.cells.filter(([x, y]) => hasTag(session.opened.tags[tiles[y * map.width + x]], thing));
  for (const [x, y] of [...gone.flatMap(tagged), ...holes]) tiles[y * map.width + x] = groundNear(map, [x, y]) ?? tiles[y * map.width + x];
  const objects = map.objects?.filter(({ tags, cells }) => !gone.some((thing) => hasTag(tags, thing) && among(cells, thing.cells[0])));
  return { ...map, tiles, objects };
}

/** Returns what the player holds and has done, as counts for the banner. */
export function pockets(things: Thing[], done: boolean[], spareKeys: number): (string | false)[] {
  const held = (kind: Thing["kind"]): string[] => [
    ...new Set(things.filter((thing, i) => thing.kind === kind && done[i] && thing.name).map(({ name }) => name)),
  ];
  const tally = (kind: Thing["kind"], least: number, noun: string): string | false => {
    const all = things.flatMap((thing, i) => (thing.kind === kind ? [done[i]] : []));
    return all.length >= least && `${all.filter(Boolean).length} of ${all.length} ${noun}`;
  };
  return [
    ...held("key").map((name) => `${name} key`),
    spareKeys > 0 && plural(spareKeys, "key"),
    ...held("ability").map((name) => name.replace("_", " ")),
    tally("collectable", 1, "collected"),
    tally("end", 2, "exits and goals"),
  ];
}
