// Generated maps as cards, filled in as they come.

import { call, type Grid, type Made, type Order, type Verdict } from "./api";
import { type Child, el, row } from "./dom";
import { Pen } from "./pen";
import { exportFile, repeat } from "./repeat";
import { go, type Tab } from "./shell";
import { progress } from "./status";
import { draftOf, keepPainted, order, save, session } from "./work";

/** Returns a grid for maps of some shape. */
export function cardsFor(map: Pick<Grid, "width" | "height">, ...cards: Child[]): HTMLElement {
  return el(map.width > 3 * map.height ? "div.cards.wide" : "div.cards", ...cards);
}

export function thumbnail(map: Grid, verdict: Verdict | null, label: string, open: () => unknown): HTMLElement {
  const canvas = session.tileset.picture(map, map.width > 3 * map.height ? 1200 : 420);
  new Pen(canvas.getContext("2d") as CanvasRenderingContext2D, session.tileset).proof(verdict);
  return Object.assign(el("button.picture", canvas), { ariaLabel: label, onclick: open });
}

/** Puts a map in the editor, and asks first if work would be lost. */
export function take(map: Grid, tab: Tab, example = false): void {
  const old = session.work.draft;
  if (!(example && old?.example && old.map.name === map.name)) {
    const loses = old && (old.locks.includes(1) || (old.worked && !old.example));
    if (loses && !confirm(`Put this map in the editor, in place of your work on ${old.map.name}?`)) return;
    session.work.draft = draftOf(map, example);
    if (example) keepPainted(map);
  }
  save();
  go(tab);
}

export function card({ map, verdict }: Made, index: number): HTMLElement {
  return el(
    "figure.card.made",
    thumbnail(map, verdict, `Edit ${map.name}`, () => take(map, "edit")),
    el(
      "figcaption",
      el("span", el("b", verdict?.playable ? `✓ ${map.name}` : map.name), ` seed ${session.work.request.seed}`),
      row({ label: "Play", run: () => take(map, "play") }, { label: "Export", run: () => exportFile("map", { ...order(index), map }) }),
    ),
  );
}

/** Makes maps two at a time, and gives them in order. */
export async function makeMaps(from: number, count: number, signal: AbortSignal, give: (made: Made, index: number) => void): Promise<void> {
  const base: Order = structuredClone(order(0));
  const ask = (index: number): Promise<Made> | null => (index < count ? call("generate", { ...base, index }, signal) : null);
  let next = ask(from);
  for (let index = from; next; index++) {
    const now: Promise<Made> = next;
    if (index === from) await now; // the first has the model learned, once
    next = ask(index + 1);
    next?.catch(() => {}); // it is awaited in its turn
    const made = await now;
    give(made, index);
    repeat(made.command, base);
    progress(index + 1, count);
  }
}
