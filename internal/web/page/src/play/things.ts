// Shows what a player has taken and opened.

import type { Cell, Grid } from "../api";
import { plural } from "../dom";
import { session } from "../work";
import type { Thing } from "./routes";

const tagOf = { collectable: "collectable", key: "key", ability: "grant", lock: "lock", end: "" };

/** The tags of a tile that is more than plain ground. */
const notGround = new Set([
  ...["solid", "solidtop", "deadly", "hazard", "climbable", "rope", "diggable", "spring", "oneway", "teleport"],
  ...["start", "goal", "exit", "collectable", "key", "lock", "grant", "pursuer", "evader"],
]);

function namesOf(tags: string[]): string[] {
  return tags.map((tag) => tag.split(":")[0]);
}

/** Returns the tile of plain ground that is commonest round a cell, or else the cell's own. */
function groundNear(map: Grid, [x, y]: Cell): number {
  const counts = new Map([[map.tiles[y * map.width + x], 0]]);
  const reach = 3;
  for (let row = Math.max(0, y - reach); row <= Math.min(map.height - 1, y + reach); row++) {
    for (let column = Math.max(0, x - reach); column <= Math.min(map.width - 1, x + reach); column++) {
      const tile = map.tiles[row * map.width + column];
      const weight = 1 / (1 + (column - x) ** 2 + (row - y) ** 2);
      if (!namesOf(session.opened.tags[tile]).some((tag) => notGround.has(tag))) counts.set(tile, (counts.get(tile) ?? 0) + weight);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0][0];
}

/** Returns a copy of a map to draw, without each tile and object for which gone is true. It is told their tags and a cell. */
export function cleared(map: Grid, gone: (tags: string[], at: Cell) => boolean): Grid {
  const tags = session.opened.tags.map(namesOf);
  const special = tags.map((list) => list.some((tag) => notGround.has(tag)));
  const tiles = map.tiles.map((tile, i) => {
    const at: Cell = [i % map.width, Math.floor(i / map.width)];
    return special[tile] && gone(tags[tile], at) ? groundNear(map, at) : tile;
  });
  const objects = map.objects?.filter(({ tags, cells }) => !cells.some((at) => gone(namesOf(tags), at)));
  return { ...map, tiles, objects };
}

/** Returns a copy of a map to draw, without the things that are taken or open, and with some holes dug. */
export function without(map: Grid, things: Thing[], done: boolean[], holes: Cell[] = []): Grid {
  const gone = new Set(holes.map((at) => `diggable ${at}`));
  for (const [i, { kind, cells }] of things.entries()) for (const at of done[i] ? cells : []) gone.add(`${tagOf[kind]} ${at}`);
  return gone.size === 0 ? map : cleared(map, (tags, at) => tags.some((tag) => gone.has(`${tag} ${at}`)));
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
