// The map in the editor as it is shown and judged, and the steps that every change to it goes through.

import { type Cell, call, type MapObject, type Verdict } from "../api";
import { Banner } from "../banner";
import type { Pen } from "../pen";
import { repeat } from "../repeat";
import { run, say, stop } from "../status";
import { colors, Tint } from "../tints";
import { viewport } from "../viewport";
import { draft, keepPainted, project, save, session } from "../work";
import { History } from "./history";

export const banner = new Banner();

export const view = {
  selection: null as [Cell, Cell] | null,
  picked: null as MapObject | null,
  verdict: null as Verdict | null,
  faults: [] as Cell[], // of a request that was impossible
  onShown: (): void => {},
};

let past: History | undefined;

/** Returns the history of the map in the editor. Another map has none, and nothing of it is selected. */
export function history(): History {
  if (past?.draft === draft()) return past;
  past = new History(draft());
  Object.assign(view, { selection: null, picked: null });
  return past;
}

/** Returns the places of the selected cells, or of all. */
export function region(): number[] {
  const { width, height } = draft().map;
  const [[ax, ay], [bx, by]] = view.selection ?? [
    [0, 0],
    [width - 1, height - 1],
  ];
  const places: number[] = [];
  for (let y = Math.min(ay, by); y <= Math.max(ay, by); y++)
    for (let x = Math.min(ax, bx); x <= Math.max(ax, bx); x++) places.push(y * width + x);
  return places;
}

let due = false;

/** Shows the draft, once for any number of changes in one event. */
export function show(): void {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    if (viewport.overlay !== overlay) return; // the editor has been left
    const { map, locks } = draft();
    const tints = locks.slice();
    if (view.selection) for (const place of region()) tints[place] |= Tint.Selected;
    for (const [x, y] of view.faults.length > 0 ? view.faults : (view.verdict?.problems.flatMap(({ cells }) => cells) ?? []))
      tints[y * map.width + x] = Tint.Fault;
    viewport.show(session.tileset, map, tints);
    view.onShown();
  });
}

export function overlay(pen: Pen): void {
  pen.proof(view.verdict);
  for (const cell of view.faults.slice(0, 64)) pen.ring(cell, colors.evader);
  if (view.selection) pen.frame(...view.selection, colors.path);
  if (view.picked) pen.outline(view.picked.cells, colors.evader);
}

/** Takes away the verdict and the command, which are of the map as it was. */
export function outdate(): void {
  stop("job", "verdict");
  Object.assign(view, { verdict: null, faults: [] });
  banner.outdate();
  repeat("");
}

/** Judges the map. Unless a command has just made it, the one that checks it is shown. */
export function judge(hasCommand = false): Promise<void> {
  return run("verdict", async (signal) => {
    const { map } = draft();
    const verdict = await call("judge", { project: project(), map, rule: session.work.request.rule }, signal).catch((error: Error) => {
      if (!signal.aborted) banner.tell("none", `No verdict\n${error.message}`);
      throw error;
    });
    view.verdict = verdict;
    banner.verdict(verdict);
    if (!hasCommand) repeat(verdict?.command ?? "", { map });
    show();
  });
}

/** Keeps a change. A painted example is what new maps then learn from. */
export function commit(worked = true): void {
  const { map, example } = Object.assign(draft(), { worked });
  if (example) keepPainted(map);
  if (view.picked && !map.objects?.includes(view.picked)) view.picked = null;
  save();
  say("");
  show();
}

/** Begins a change that can be undone. */
export function begin(): void {
  outdate();
  history().mark();
}

export function finish(): void {
  commit();
  judge();
}

export function edit(change: () => void): void {
  begin();
  change();
  finish();
}
