// Undo and redo for one draft.

import type { Draft } from "./work";

type Snapshot = [tiles: Uint16Array, locks: Uint8Array];

const mostCells = 1 << 25; // in all the snapshots

export class History {
  private past: Snapshot[] = [];
  private future: Snapshot[] = [];

  constructor(readonly draft: Draft) {}

  private snapshot(): Snapshot {
    return [Uint16Array.from(this.draft.map.tiles), this.draft.locks.slice()];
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
    [this.draft.map.tiles, this.draft.locks] = [Array.from(snapshot[0]), snapshot[1]];
  }

  undo(): void {
    this.step(this.past, this.future);
  }

  redo(): void {
    this.step(this.future, this.past);
  }
}
