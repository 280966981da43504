// Generated maps as cards, filled in as they come.

import { call, type Grid, type Made, type Order, Refusal, type Verdict } from "./api";
import { artOf } from "./art";
import { type Child, capital, el, row } from "./dom";
import { Layers } from "./layers";
import { Pen } from "./pen";
import { exportFile, repeat } from "./repeat";
import { go, type Tab } from "./shell";
import { busy, progress, run } from "./status";
import type { Tileset } from "./tileset";
import { absorb, draftOf, filesOf, keepPainted, type Outcome, order, save, session } from "./work";

/** Returns a grid for maps of some shape. */
export function cardsFor(map: Pick<Grid, "width" | "height">, ...cards: Child[]): HTMLElement {
  return el(map.width > 3 * map.height ? "div.cards.wide" : "div.cards", ...cards);
}

const unfinished: ((signal: AbortSignal) => Promise<void>)[] = []; // thumbnails that lack their art

async function finishThumbnails(signal: AbortSignal): Promise<void> {
  await Promise.resolve(); // until the first is on the page
  while (unfinished.length > 0) await unfinished.pop()?.(signal);
}

export function thumbnail(map: Grid, verdict: Verdict | null, label: string, open: () => unknown, tileset = session.tileset): HTMLElement {
  const layers = new Layers(tileset, map);
  const draw = (): HTMLCanvasElement => {
    const canvas = layers.picture(map.width > 3 * map.height ? 1200 : 420);
    const pen = new Pen(canvas.getContext("2d") as CanvasRenderingContext2D, tileset);
    pen.proof(verdict);
    layers.drawThings(pen, false);
    return canvas;
  };
  const button = Object.assign(el("button.picture", draw()), { ariaLabel: label, onclick: open });
  if (!layers.lacksArt()) return button;
  unfinished.push(async (signal) => {
    if (button.isConnected && layers.setArt(await artOf(tileset, map, signal))) button.replaceChildren(draw());
  });
  if (!busy("thumbnails")) run("thumbnails", finishThumbnails);
  return button;
}

/** Puts a map in the editor, and asks first if work would be lost. */
export function take(map: Grid, tab: Tab, example = false): void {
  const old = session.work.draft;
  if (!(example && old?.example && old.map.name === map.name)) {
    const loses = old && !old.example && (old.locks.includes(1) || old.worked);
    if (loses && !confirm(`Put this map in the editor, in place of your work on ${old.map.name}?`)) return;
    session.work.draft = draftOf(map, example);
    if (example) keepPainted(map);
  }
  save();
  go(tab);
}

export function card(outcome: Outcome, index: number): HTMLElement {
  if ("failure" in outcome) {
    const name = `map-${String(index + 1).padStart(4, "0")}`;
    return el("figure.card.failed", el("b", `✕ ${name} could not be made`), el("small", `${capital(outcome.failure)}.`));
  }
  const { map, verdict, tileset } = outcome;
  const open = (tab: Tab) => () => take(absorb(map, tileset), tab);
  const download = (): unknown => exportFile("map", { project: { ...filesOf(session.work), names: tileset.opened.names }, map });
  return el(
    "figure.card.made",
    thumbnail(map, verdict, `Edit ${map.name}`, open("edit"), tileset),
    el(
      "figcaption",
      el("span", el("b", verdict?.playable ? `✓ ${map.name}` : map.name), ` seed ${session.work.request.seed}`),
      row({ label: "Play", run: open("play") }, { label: "Export", run: download }),
    ),
  );
}

/** Makes a map, and returns it with a tileset that has its tiles: that of the order's project, or a larger one. */
export async function generate(order: Order, tileset: Tileset, signal: AbortSignal): Promise<Made & { tileset: Tileset }> {
  const made = await call("generate", { ...order, newStacks: true }, signal);
  return { ...made, more: null, tileset: await tileset.with(made.more) };
}

/**
 * Adds maps to a sheet until it has some number, two at a time and in order. A map on which the search gives up takes
 * its place too. Any other fault would be the same for all, and ends the sheet.
 */
export async function makeMaps(sheet: Outcome[], count: number, signal: AbortSignal, give: (outcome: Outcome, index: number) => void) {
  const base: Order = structuredClone(order(0));
  const { tileset } = session;
  const ask = (index: number): Promise<Outcome> | null => {
    if (index >= count) return null;
    const failed = sheet.filter((outcome) => "failure" in outcome).length + index - sheet.length; // or may yet
    return generate({ ...base, index, failed }, tileset, signal).catch((error: Error) => {
      if (error instanceof Refusal && error.limit) return { failure: error.message };
      throw error;
    });
  };
  let next = ask(sheet.length);
  await next; // the first has the model learned, once
  for (let index = sheet.length; next; index++) {
    const now: Promise<Outcome> = next;
    next = ask(index + 1);
    next?.catch(() => {}); // it is awaited in its turn
    const outcome = await now;
    signal.throwIfAborted();
    sheet.push(outcome);
    give(outcome, index);
    if ("command" in outcome) repeat(outcome.command, base);
    progress(index + 1, count);
  }
}
