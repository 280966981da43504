// "Keep this, redo that": painting, locking and rerolling one map.

import { type Cell, call, type Order, Refusal, type Verdict } from "./api";
import { type Action, type Child, el, fill, hint, row, section } from "./dom";
import { History } from "./history";
import { palette, tilesInUse } from "./palette";
import { exportFile, repeat } from "./repeat";
import { ruleChoice } from "./sheet";
import { type Job, refresh } from "./shell";
import { run, say, stop } from "./status";
import { colors, Tint } from "./tints";
import { type Gesture, viewport } from "./viewport";
import { draft, freshSeed, keepPainted, order, project, save, session } from "./work";

type Tool = "Select" | "Paint" | "Lock" | "Unlock" | "Pan";

let tool: Tool = "Select";
let brush = 0;
let history: History | undefined;
let selection: [Cell, Cell] | null = null;
let verdict: Verdict | null = null;
let faults: Cell[] = []; // of a request that was impossible
const banner = el("div.banner");

/** Returns the places of the selected cells, or of all. */
function region(): number[] {
  const { width, height } = draft().map;
  const [[ax, ay], [bx, by]] = selection ?? [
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
function show(): void {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    const { map, locks } = draft();
    const tints = locks.slice();
    if (selection) for (const place of region()) tints[place] |= Tint.Selected;
    for (const [x, y] of faults.length > 0 ? faults : (verdict?.problems.flatMap(({ cells }) => cells) ?? []))
      tints[y * map.width + x] = Tint.Fault;
    viewport.show(session.tileset, map, tints);
  });
}

function tell(kind: string, text: string): void {
  const [first, ...rest] = text.split("\n").map((line) => line.trim());
  const sign = ({ good: "✓ ", bad: "✕ " } as Record<string, string>)[kind] ?? "";
  fill(banner, el("b", sign + first[0].toUpperCase() + first.slice(1)), el("span", rest.join(" · "))).className = `banner ${kind}`;
}

function showVerdict(next: Verdict | null): void {
  verdict = next;
  tell(!next ? "none" : next.playable ? "good" : "bad", next?.words ?? "No rule is chosen, so nothing is proven");
  show();
}

function judge(): Promise<void> {
  banner.classList.add("stale");
  return run("verdict", async (signal) => {
    const { map } = draft();
    const next = await call("judge", { project: project(), map, rule: session.work.request.rule }, signal).catch((error: Error) => {
      if (!signal.aborted) {
        showVerdict(null);
        tell("none", `No verdict\n${error.message}`);
        repeat("");
      }
      throw error;
    });
    showVerdict(next);
    repeat(next?.command ?? "", { map });
  });
}

/** Keeps a change. A painted example is what new maps then learn from. */
function commit(worked = true): void {
  const { map, example } = Object.assign(draft(), { worked });
  if (example) keepPainted(map);
  faults = [];
  save();
  say("");
  show();
}

function edit(change: () => void): void {
  stop("job");
  change();
  commit();
  judge();
}

let batch = { seed: freshSeed(), index: -1 };

/** Whole maps come in batches of one seed, for which the server has its generator ready. */
function nextOfBatch(): typeof batch {
  batch = batch.index < 39 ? { ...batch, index: batch.index + 1 } : { seed: freshSeed(), index: 0 };
  return batch;
}

function reroll(): Promise<void> {
  return run("job", async (signal) => {
    const { map, locks } = draft();
    const free = region().filter((place) => !locks[place]);
    if (free.length === 0) throw new Error("Every selected cell is locked. Unlock some, or select others.");
    stop("verdict");
    const lot = free.length < locks.length ? { map: structuredClone(map), free, seed: freshSeed() } : nextOfBatch();
    const request: Order = { ...order(0), width: map.width, height: map.height, ...lot };
    const made = await call("generate", request, signal).catch((error: Error) => {
      if (error instanceof Refusal) {
        faults = error.cells;
        tell("bad", `That cannot be rerolled\n${error.message}`);
        show();
      }
      throw error;
    });
    const same = made.map.tiles.every((tile, i) => tile === map.tiles[i]);
    if (!same) history?.mark();
    map.tiles = made.map.tiles;
    commit(free.length < locks.length);
    showVerdict(made.verdict);
    if (made.command) repeat(made.command, request);
    else repeat(made.verdict?.command ?? "", { map });
    if (same) say("The same tiles came up. Reroll again, or select more.");
  });
}

function touch(place: number): void {
  const { map, locks, example } = draft();
  if (tool === "Paint") map.tiles[place] = brush;
  if (tool !== "Paint" || !example) locks[place] = Number(tool !== "Unlock");
}

function stroke([x, y]: Cell): void {
  touch(y * draft().map.width + x);
  show();
}

const painting: Gesture = {
  press(cell: Cell): void {
    stop("job");
    history?.mark();
    stroke(cell);
  },
  drag: stroke,
  release: () => edit(() => {}),
};

const selecting: Gesture = {
  press: (cell) => select([cell, cell]),
  drag: (cell) => select([selection?.[0] ?? cell, cell]),
  release: () => String(selection?.[0]) === String(selection?.[1]) && select(null),
};

function select(corners: [Cell, Cell] | null): void {
  selection = corners;
  show();
}

function use(next: Tool): void {
  tool = next;
  viewport.gesture = tool === "Pan" ? null : tool === "Select" ? selecting : painting;
  refresh();
}

function lockRegion(lock: number): void {
  history?.mark();
  edit(() => {
    for (const place of region()) draft().locks[place] = lock;
    selection = null;
  });
}

const keys: Record<Tool, string> = { Select: "S", Paint: "B", Lock: "L", Unlock: "U", Pan: "H" };
const tools = (Object.keys(keys) as Tool[]).map(
  (label): Action => ({ label, key: keys[label], pressed: () => tool === label, run: () => use(label) }),
);
const onRegion: Action[] = [
  { label: "Reroll", key: "R", primary: true, run: reroll },
  { label: "Select none", key: "D", run: () => select(null) },
  { label: "Lock all", key: "K", run: () => lockRegion(1) },
  { label: "Unlock all", key: "J", run: () => lockRegion(0) },
];
const onMap: Action[] = [
  { label: "Undo", key: "Ctrl+Z", run: () => edit(() => history?.undo()) },
  { label: "Redo", key: "Ctrl+Y", run: () => edit(() => history?.redo()) },
  { label: "Export", key: "Ctrl+S", run: () => exportFile("map", { map: draft().map }) },
];

function side(): Child[] {
  const { map, example } = draft();
  const choose = (tile: number): void => {
    brush = tile;
    use("Paint");
  };
  return [
    section(
      `${map.name} · ${map.width}×${map.height}`,
      example && hint("This is an example: new maps learn from what you paint."),
      row(...onMap),
      ruleChoice(),
    ),
    section("Tools", row(...tools), hint("Striped cells are locked, and a reroll keeps them.")),
    section("In the selection, or the whole map", row(...onRegion)),
    section(
      "Tiles",
      palette("brush", (tile) => tool === "Paint" && tile === brush, choose),
    ),
  ];
}

function enter(): Child[] {
  if (history?.draft !== draft()) [history, selection] = [new History(draft()), null];
  const tiles = tilesInUse();
  [verdict, faults, brush] = [null, [], tiles.includes(brush) ? brush : tiles[0]];
  viewport.overlay = (pen) => {
    pen.proof(verdict);
    for (const cell of faults.slice(0, 64)) pen.ring(cell, colors.evader);
  };
  use(tool);
  tell("none", "Checking…");
  show();
  judge();
  return [el("div.column", banner, viewport.element)];
}

export const editJob: Job = { actions: [...tools, ...onRegion, ...onMap], side, enter };
