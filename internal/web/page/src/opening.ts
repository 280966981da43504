// Opens a set, and makes the work on it follow its files and its legend.

import { call, type Grid, type Opened, type Project } from "./api";
import { sleep } from "./dom";
import { firstDigest, Shelf, workVersion } from "./kept";
import { notify, withdraw } from "./notices";
import { keep } from "./store";
import { Tileset } from "./tileset";
import { type Draft, draftOf, filesOf, freshSeed, hasWalls, sameMap, save, session, unique, type Work } from "./work";

const studyAfter = 1000; // ms without another change to how the examples are read

/** Changes to how the examples are read. */
export type Reading = Partial<Pick<Project, "legend" | "grid" | "chosen" | "names">>;

function firstWork(project: Project, opened: Opened): Work {
  const { width, height } = opened.examples[0];
  const rule = project.set === "arena" ? "chase" : opened.rule;
  const request = { width: Math.min(width, 200), height: Math.min(height, 200), rule, seed: freshSeed(), weights: {} };
  return { ...project, version: workVersion, painted: new Map(), bases: new Map(), request, count: 20 };
}

/** Returns a copy of some work in which each map and name is as the examples now call for. */
async function carry(work: Work, signal: AbortSignal): Promise<[Work, notes: string[]]> {
  const { painted, bases, draft, request } = work;
  const maps = [...painted.values(), ...bases.values(), ...(draft ? [draft.map] : [])];
  const carried = await call("carry", { project: filesOf(work), maps, weights: request.weights }, signal);
  const next = (): Grid => carried.maps.shift() as Grid;
  const renew = (old: Map<string, Grid>): Map<string, Grid> => new Map([...old.keys()].map((name) => [name, next()]));
  const renewed = { ...work, painted: renew(painted), bases: renew(bases), names: carried.names, legend: carried.legend ?? {} };
  const map = draft && next();
  if (map && !sameMap(map, draft.map)) renewed.draft = { ...draft, map };
  renewed.request = { ...request, weights: carried.weights };
  renewed.solid = undefined;
  return [renewed, [...new Set(carried.notes)]];
}

/** Returns the draft of an example as its file now has it, with the locks of an earlier one. */
function followDraft(old: Draft, map: Grid): Draft {
  const draft = draftOf(map, true);
  for (let y = 0; y < Math.min(old.map.height, map.height); y++) {
    const start = y * old.map.width;
    draft.locks.set(old.locks.subarray(start, start + Math.min(old.map.width, map.width)), y * map.width);
  }
  return draft;
}

/** Follows the examples whose files have changed. If one was painted too, both are kept. */
function follow(work: Work, files: Grid[]): string[] {
  const notes: string[] = [];
  for (const file of files) {
    const painted = work.painted.get(file.name);
    const base = work.bases.get(file.name);
    const unchanged = base ? sameMap(base, file) : work.seen?.get(file.name) === firstDigest(file);
    if (painted && unchanged) {
      work.bases.set(file.name, file);
      continue;
    }
    work.painted.delete(file.name);
    work.bases.delete(file.name);
    if (painted && !sameMap(painted, file)) {
      const name = unique(`${file.name}, painted`, [...files, ...work.painted.values()]);
      work.painted.set(name, { ...painted, name });
      notes.push(`${file.name} has changed since you painted on it, so your version is kept as “${name}”.`);
    }
    const { draft } = work;
    if (draft?.example && draft.map.name === file.name && !sameMap(draft.map, file)) work.draft = followDraft(draft, file);
  }
  work.seen = undefined;
  return notes;
}

async function openFiles(project: Project, hasRule: boolean, signal: AbortSignal): Promise<Tileset> {
  const opened = await call("open", { ...project, look: session.opened?.look, hasRule }, signal);
  const tileset = await Tileset.of(opened, session.tileset);
  signal.throwIfAborted();
  return tileset;
}

let studying: AbortController | undefined;

/** Has the server study the examples, so that it need not when the first map is asked for. That map will say what is wrong. */
function study(project: Project, delay = 0): void {
  studying?.abort();
  studying = new AbortController();
  const { signal } = studying;
  sleep(delay, signal)
    .then(() => call("study", project, signal))
    .catch(() => {});
}

function adopt(work: Work, tileset: Tileset, notes: string[]): void {
  const { opened } = tileset;
  work.names = opened.names;
  notes.push(...follow(work, opened.examples));
  Object.assign(session, { opened, tileset, work });
  if (notes.length > 0) notify("work", notes.join(" "));
  session.shelf.store(work);
}

/** Opens a set with the work that is kept on it. It reports whether there was none. */
export async function openSet(set: string, signal: AbortSignal, afresh = false): Promise<boolean> {
  const shelf = new Shelf(set, session.homes);
  const found = await shelf.load();
  const [kept, notes] = found && !afresh ? await carry(found, signal) : [undefined, []];
  const project = kept ? filesOf(kept) : { set, legend: {}, grid: "", chosen: {} };
  if (!kept?.painted.size) study(project);
  const tileset = await openFiles(project, Boolean(kept?.request.rule), signal);
  Object.assign(session, { shelf, sheet: [], sheetOf: "" });
  withdraw("work");
  withdraw("tabs");
  adopt(kept ?? firstWork(project, tileset.opened), tileset, notes);
  if (afresh) save();
  keep(`last ${session.homes[0]}`, set);
  return !kept;
}

/**
 * Opens the set again. A change is kept only if the server takes it. If there was no rule because none could judge
 * the examples, or they are now seen another way, the work gets the rule that suits them.
 */
export async function reopen(signal: AbortSignal, change?: Reading): Promise<void> {
  studying?.abort();
  for (;;) {
    const { changes, work: before, opened: old } = session;
    const [work, notes] = await carry({ ...before, ...change }, signal);
    const newView = work.legend.view !== before.legend.view;
    const tileset = await openFiles(filesOf(work), before.request.rule !== "" && !newView, signal);
    if (session.changes !== changes) continue; // the user has gone on meanwhile
    const wasUnjudged = before.request.rule === "" && !hasWalls(old);
    if (wasUnjudged || tileset.opened.side !== old.side) work.request.rule = tileset.opened.rule || work.request.rule;
    adopt(work, tileset, notes);
    if (change) save();
    if (work.painted.size === 0) study(filesOf(work), studyAfter);
    return;
  }
}

/** Takes tiles and entries of the legend that the server has added for a map. The kept maps mean what they did. */
export async function extend(change: Required<Pick<Reading, "names" | "legend">>, signal: AbortSignal): Promise<void> {
  const { work } = session;
  if (change.names.length === work.names?.length && JSON.stringify(change.legend) === JSON.stringify(work.legend)) return;
  const tileset = await openFiles({ ...filesOf(work), ...change }, work.request.rule !== "", signal);
  Object.assign(work, { legend: change.legend, names: tileset.opened.names });
  Object.assign(session, { opened: tileset.opened, tileset });
}
