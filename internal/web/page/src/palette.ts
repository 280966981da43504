// The tiles, as buttons to choose from.

import { el } from "./dom";
import { session } from "./work";

/** Returns what a tile is called, with what the legend says of it. */
export function describe(tile: number): string {
  const tags = session.opened.tags[tile].filter((tag) => tag !== "passable");
  return [session.opened.names[tile] || "empty", ...tags].join(" · ");
}

export function swatchOf(name: string): HTMLElement {
  return session.tileset.swatch(Math.max(0, session.opened.names.indexOf(name)));
}

/** Returns the tiles of the files and of the user's work. The other names are of tiles that have gone. */
export function tilesInUse(): number[] {
  const { opened, work } = session;
  const used = new Uint8Array(opened.names.length);
  for (const map of [...opened.examples, ...work.painted.values(), work.draft?.map]) for (const tile of map?.tiles ?? []) used[tile] = 1;
  return [...used.keys()].filter((tile) => used[tile]);
}

export function palette(kind: string, pressed: (tile: number) => boolean, choose: (tile: number) => unknown): HTMLElement {
  const buttons = tilesInUse().map((tile) => {
    const element = el("button", session.tileset.swatch(tile));
    const ariaLabel = `${kind} ${session.opened.names[tile]}`;
    return Object.assign(element, { title: describe(tile), ariaLabel, ariaPressed: String(pressed(tile)), onclick: () => choose(tile) });
  });
  return el(`div.palette.${kind}`, ...buttons);
}
