// How the work on a set is stored, and how tabs share it.
//
// Each change gets a new revision. A tab writes only over the revision that it has, so it cannot undo what another did.

import type { Grid } from "./api";
import { load, loadAll, transact } from "./store";
import type { Draft, Work } from "./work";

export const workVersion = 2;

/** Work as the first release kept it, without a version. Its record is left as it is. */
interface FirstWork extends Pick<Work, "set" | "names" | "grid" | "request" | "count"> {
  solid: Record<string, boolean>;
  painted: Map<string, Grid | null>; // null for an example that was left out
  seen?: Map<string, number>; // a digest of each example, as its file last had it
  draft?: Draft;
}

function migrate({ painted, ...rest }: FirstWork): Work {
  const work: Work = { ...rest, version: workVersion, legend: {}, chosen: {}, painted: new Map(), bases: new Map() };
  for (const [name, map] of painted) {
    if (map) work.painted.set(name, map);
    else work.chosen[name] = false;
  }
  return work;
}

/** Returns the first release's digest of a map. */
export function firstDigest({ width, tiles }: Grid): number {
  return tiles.reduce((sum, tile) => Math.imul(sum ^ tile, 16777619) ^ (sum >>> 15), width);
}

/** The place where the work on one set is kept. */
export class Shelf {
  private readonly key: string;
  private revision: string | undefined;

  /** The user's own files have homes: the present one, and then those that the first release may have used. */
  constructor(
    private readonly set: string,
    private readonly homes: string[],
  ) {
    this.homes = set === "files" ? homes : [""];
    this.key = `work ${set} ${this.homes[0]}`;
  }

  async load(): Promise<Work | undefined> {
    const older = this.homes.map((home) => `set ${this.set} ${home}`);
    const [work, revision, ...first] = await loadAll<[Work, string, ...FirstWork[]]>(this.key, `revision ${this.key}`, ...older);
    if (work && work.version > workVersion)
      throw new Error("Your work on these examples was kept by a later Quarry. Open it with that one.");
    this.revision = revision;
    const found = first.find(Boolean);
    return work ?? (found && migrate(found));
  }

  /** Reports whether another tab has changed the work. */
  async isBehind(): Promise<boolean> {
    return (await load<string>(`revision ${this.key}`)) !== this.revision;
  }

  /**
   * Stores the work, unless another tab has changed it; then it calls clash. Without clash the work has no change of
   * the user's, so other tabs need not know.
   */
  store(work: Work, clash?: () => void, force = false): void {
    transact((store) => {
      const request = store.get(`revision ${this.key}`);
      request.onsuccess = () => {
        if (request.result !== this.revision && !force) return clash?.();
        if (clash) this.revision = crypto.randomUUID();
        store.put(work, this.key);
        store.put(this.revision, `revision ${this.key}`);
        store.transaction.commit();
      };
    });
  }
}
