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

export function palette(kind: string, pressed: (tile: number) => boolean, choose: (tile: number) => unknown): HTMLElement {
  const buttons = session.opened.names.map((_, tile) => {
    const element = el("button", session.tileset.swatch(tile));
    const ariaLabel = `${kind} ${session.opened.names[tile]}`;
    return Object.assign(element, { title: describe(tile), ariaLabel, ariaPressed: String(pressed(tile)), onclick: () => choose(tile) });
  });
  return el(`div.palette.${kind}`, ...buttons);
}
