// What the games' screens share: the banner with its score, and how long a screen is visited.

import type { Cell, Verdict } from "../api";
import { type Child, el, fill } from "../dom";
import { type Gesture, viewport } from "../viewport";

const words = el("div.words");
const chips = el("div.score");
const banner = el("div.banner.game", words, chips);
let visit = new AbortController();

/** Begins a visit to a screen. The signal ends with it. */
export function arrive(): AbortSignal {
  visit = new AbortController();
  score();
  return visit.signal;
}

export function depart(): void {
  visit.abort();
  viewport.fit();
}

/** Returns what fills the page: the banner, the map, and anything below it. */
export function screen(...below: Child[]): Child[] {
  return [el("div.column", banner, viewport.element, ...below)];
}

export type Mood = "none" | "good" | "bad";

export function tell(mood: Mood, title: string, ...more: (string | false | undefined)[]): void {
  const sign = { none: "", good: "✓ ", bad: "✕ " }[mood];
  const rest = more.filter(Boolean).join(" ");
  if (words.textContent === sign + title + rest) return;
  fill(words, el("b", sign + title), el("span", rest));
  banner.className = `banner game ${mood}`;
}

export function score(...counts: (string | false)[]): void {
  fill(chips, ...counts.map((count) => count && el("span", count)));
}

/** Shows in the banner why some work fails, as well as in the footer. */
export async function orTell<T>(title: string, signal: AbortSignal, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (!signal.aborted) tell("bad", title, (error as Error).message);
    throw error;
  }
}

/** Returns a verdict's headline and, for a no, its first problem. */
export function checkSays(verdict: Verdict): string {
  const lines = verdict.words.split("\n").slice(0, verdict.playable ? 1 : 2);
  return `The check says: ${lines.map((line) => line.trim()).join("; ")}.`;
}

/** Returns a gesture that takes a click on a cell, and leaves a drag to pan. */
export function onClick(take: (cell: Cell) => void): Gesture {
  const slip = 5; // pixels
  let pressed: { cell: Cell; center: Cell };
  return {
    press: (cell) => {
      pressed = { cell, center: viewport.center };
    },
    release: () => {
      const [x, y] = viewport.center;
      if (Math.hypot(x - pressed.center[0], y - pressed.center[1]) * viewport.zoom < slip) take(pressed.cell);
    },
  };
}

export function same(a: Cell | null | undefined, b: Cell | null | undefined): boolean {
  return Boolean(a && b && a[0] === b[0] && a[1] === b[1]);
}

export function among(cells: Cell[] | null | undefined, cell: Cell): boolean {
  return Boolean(cells?.some((other) => same(other, cell)));
}
