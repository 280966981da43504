// The keys that steer. They go by their place on the keyboard, so W A S D work in any layout.

import type { Cell, Grid } from "../api";
import { typing } from "../shell";
import type { Tileset } from "../tileset";

/** Tells of each press and release of some keys, until the signal ends. No other control gets them. */
export function watchKeys(codes: string[], signal: AbortSignal, change: (code: string, down: boolean) => void): void {
  const held = new Set<string>();
  const set = (code: string, down: boolean): void => {
    if (held.has(code) === down) return;
    if (down) held.add(code);
    else held.delete(code);
    change(code, down);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!codes.includes(event.code)) return;
    const ours = !typing(event) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (ours) event.preventDefault();
    if (ours) event.stopPropagation();
    set(event.code, ours && event.type === "keydown");
  };
  const releaseAll = (): void => {
    for (const code of [...held]) set(code, false);
  };
  for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey, { capture: true, signal });
  addEventListener("blur", releaseAll, { signal });
}

/** A direction on the screen, with each part -1, 0 or 1. */
export type Way = [across: number, down: number];

export const arrows: Record<string, Way> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Numpad1: [-1, 1],
  Numpad2: [0, 1],
  Numpad3: [1, 1],
  Numpad4: [-1, 0],
  Numpad6: [1, 0],
  Numpad7: [-1, -1],
  Numpad8: [0, -1],
  Numpad9: [1, -1],
};

export const letters: Record<string, Way> = { KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1] };

// In ms: how long a second key may come after the first, and how soon a key that is held repeats.
const [chordTime, firstRepeat, laterRepeat] = [50, 240, 110];

/** Calls step for each press of a direction, and again while it is held. Two keys together make a diagonal. */
export function watchSteps(ways: Record<string, Way>, signal: AbortSignal, step: (way: Way) => void): void {
  const held = new Set<string>();
  let timer = 0;
  let waiting = false; // for a second key
  const later = (delay: number, again: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => fire(again), delay);
  };
  const fire = (again: number): void => {
    const sum = (axis: number): number => Math.sign([...held].reduce((total, code) => total + ways[code][axis], 0));
    waiting = false;
    if (sum(0) || sum(1)) step([sum(0), sum(1)]);
    later(again, laterRepeat);
  };
  watchKeys(Object.keys(ways), signal, (code, down) => {
    if (down) {
      held.add(code);
      if (!waiting) later(chordTime, firstRepeat);
      waiting = true;
      return;
    }
    if (waiting) fire(firstRepeat);
    held.delete(code);
    if (held.size === 0) clearTimeout(timer);
  });
  signal.addEventListener("abort", () => clearTimeout(timer));
}

/**
 * Returns the neighbours of a cell that lie some way on the screen, the best first. Where none lies just
 * that way, as above a pointed hex, the two on either side do, and the one that keeps the column comes first.
 */
export function cellsToward(tileset: Tileset, map: Grid, from: Cell, [across, down]: Way): Cell[] {
  const [x, y] = tileset.middle(from);
  const [width, height] = tileset.atlas.box;
  const probe = (u: number, v: number): Cell[] => {
    const cell = tileset.cellAt([x + u * width, y + v * height], map);
    return cell && String(cell) !== String(from) ? [cell] : [];
  };
  const [far, aside] = [0.7, 0.3];
  const straight = probe(far * across, far * down);
  if (across && down) return [...straight, ...probe(far * across, 0), ...probe(0, far * down)];
  const beside = [aside, -aside].flatMap((lean) => probe(across ? far * across : lean, down ? far * down : lean));
  const drift = (cell: Cell): number => Math.abs(across ? cell[1] - from[1] : cell[0] - from[0]);
  return [...straight, ...beside].sort((a, b) => (tileset.opened.grid.startsWith("hex") ? drift(a) - drift(b) : 0));
}
