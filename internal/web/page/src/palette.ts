// The tiles, as buttons to choose from.

import { button, el } from "./dom";
import { examples, session } from "./work";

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

/** Returns some tiles with the commonest in the examples first. */
export function byCount(tiles: number[]): number[] {
  const counts = new Uint32Array(session.opened.names.length);
  for (const map of examples()) for (const tile of map.tiles) counts[tile]++;
  return tiles.toSorted((a, b) => counts[b] - counts[a]);
}

const pageOfTiles = 180;
let shown = pageOfTiles;
let swatches = { look: "", canvases: new Map<string, HTMLElement>() };

/** Returns a swatch that is made once for each palette. */
function keptSwatch(kind: string, tile: number): HTMLElement {
  if (swatches.look !== session.opened.look) swatches = { look: session.opened.look, canvases: new Map() };
  const canvas = swatches.canvases.get(`${kind} ${tile}`) ?? session.tileset.swatch(tile);
  swatches.canvases.set(`${kind} ${tile}`, canvas);
  return canvas;
}

/** Returns the tiles in use. If they are many, the commonest come first and the rest on request. */
export function palette(kind: string, pressed: (tile: number) => boolean, choose: (tile: number) => unknown): HTMLElement {
  const all = tilesInUse();
  const tiles = all.length > pageOfTiles ? byCount(all) : all;
  const buttons = tiles.slice(0, shown).map((tile) => {
    const element = el("button", keptSwatch(kind, tile));
    const ariaLabel = `${kind} ${session.opened.names[tile]}`;
    return Object.assign(element, { title: describe(tile), ariaLabel, ariaPressed: String(pressed(tile)), onclick: () => choose(tile) });
  });
  const showMore = (): void => {
    const { scrollTop } = element;
    shown += pageOfTiles;
    const longer = palette(kind, pressed, choose);
    element.replaceWith(longer);
    longer.scrollTop = scrollTop;
  };
  const element = el("div.palette", ...buttons, tiles.length > shown && button({ label: `${tiles.length - shown} more…`, run: showMore }));
  return element;
}
