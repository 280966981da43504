// Undo and redo for one draft.

import type { Grid } from "../api";
import type { Draft } from "../work";

interface Snapshot extends Pick<Grid, "name" | "objects">, Pick<Draft, "locks" | "example"> {
  tiles: Uint16Array;
}

const mostCells = 1 << 25; // in all the snapshots

export class History {
  private past: Snapshot[] = [];
  private future: Snapshot[] = [];

  constructor(readonly draft: Draft) {}

  private snapshot(): Snapshot {
    const { map, locks, example } = this.draft;
    return { name: map.name, tiles: Uint16Array.from(map.tiles), objects: map.objects?.slice(), locks: locks.slice(), example };
  }

  /** Notes the draft as it is, before a change. */
  mark(): void {
    this.past = [...this.past, this.snapshot()].slice(-Math.ceil(mostCells / this.draft.locks.length));
    this.future = [];
  }

  private step(from: Snapshot[], to: Snapshot[]): void {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push(this.snapshot());
    const { name, tiles, objects, locks, example } = snapshot;
    Object.assign(this.draft.map, { name, tiles: Array.from(tiles), objects });
    Object.assign(this.draft, { locks, example });
  }

  undo(): void {
    this.step(this.past, this.future);
  }

  redo(): void {
    this.step(this.future, this.past);
  }
}
