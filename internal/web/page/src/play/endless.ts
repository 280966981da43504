// Pans through an endless world, whose chunks are made as they come on the screen.

import { type Cell, call } from "../api";
import { take } from "../cards";
import { type Action, type Child, el, hint, row, section, whole } from "../dom";
import type { Pen } from "../pen";
import { repeat } from "../repeat";
import { type Job, refresh } from "../shell";
import { run, say } from "../status";
import { colors } from "../tints";
import { viewport } from "../viewport";
import { freshSeed, order, session } from "../work";
import { numberField } from "./controls";
import { drawTag, drawTrack } from "./figures";
import { arrows, letters, watchKeys } from "./keys";
import type { Chunk, WorldOrder } from "./routes";
import { arrive, depart, orTell, same, score, screen, tell } from "./screen";
import { World } from "./world";

const farthest = 2 ** 31 - 1024; // chunk, with room for a window round it
const panSpeed = 0.8; // pixels of the screen in a ms
const strips = { right: "to the right", left: "to the left", top: "upwards", bottom: "downwards" };

let chosen = { set: "", seed: 0, width: 0, height: 0 };
let world: World | undefined;
let middle: Cell = [0, 0];
let sought = ""; // the chunks that were last on the screen
let making: AbortSignal | undefined;
let borders = false;

/** Returns the order of the world. No chase is proven in one, so there it need only be walked through. */
function worldOrder(): WorldOrder {
  const { project, rule, weights } = order(0);
  return { project, weights, rule: rule === "chase" ? "walk" : rule, seed: chosen.seed, width: chosen.width, height: chosen.height };
}

function ask(at: Cell, signal: AbortSignal): Promise<Chunk> {
  return call("chunk", { ...worldOrder(), at }, signal);
}

/** Makes the chunks that are on the screen, two at a time, until none is missing. */
function makeChunks(of: World): Promise<void> {
  return run("job", async (signal) => {
    const asked = new Set<string>();
    const next = (): Cell | undefined => of.onScreen().find((place) => !of.at(place) && !asked.has(String(place)));
    const work = async (): Promise<void> => {
      for (let place = next(); place; place = next()) {
        asked.add(String(place));
        of.add(place, await ask(place, signal));
        if (same(place, middle)) showMiddle();
      }
    };
    making = signal;
    try {
      await Promise.all([work(), work()]);
    } finally {
      if (making === signal) making = undefined;
    }
  });
}

function showMiddle(): void {
  score(`Chunk ${middle}`);
  repeat(world?.at(middle)?.command ?? "");
}

/** Follows the viewport. It is called for each frame that is drawn. */
function keepUp(shown: World): void {
  shown.keepUp();
  if (!same(middle, shown.middle())) {
    middle = shown.middle();
    showMiddle();
  }
  const places = shown.onScreen();
  if (String(places) !== sought && !making && places.some((place) => !shown.at(place))) makeChunks(shown);
  sought = String(places);
}

function overlay(pen: Pen): void {
  const shown = world;
  if (!shown) return;
  for (const [x, y] of borders ? shown.onScreen().reverse() : []) {
    const corners = [0, 1, 1, 0, 0].map((across, i) => shown.corner([x + across, y + ((i % 4) >> 1)]));
    drawTrack(pen, corners, same([x, y], middle) ? colors.evader : colors.ink, same([x, y], middle) ? 3 : 1);
    drawTag(pen, [(corners[0][0] + corners[2][0]) / 2, (corners[0][1] + corners[2][1]) / 2], `${x},${y}`);
  }
  queueMicrotask(() => keepUp(shown));
}

/** Opens the world at the chunk that is in the middle. */
function open(): Promise<void> {
  const zoom = world && viewport.zoom;
  [world, making, sought] = [undefined, undefined, ""];
  tell("none", "Learning from the examples…");
  return run("job", async (signal) => {
    say("");
    const first = await orTell("There can be no such world", signal, ask([0, 0], signal));
    const opened = new World(session.tileset, first);
    const [width, height] = session.tileset.atlas.box.map((side, axis) => side * opened.size[axis]);
    const { clientWidth, clientHeight } = viewport.element;
    const fitting = opened.endless[1] ? clientWidth / width / 2.5 : (clientHeight - 96) / height;
    opened.add([0, 0], first);
    world = opened;
    goTo(middle, zoom || Math.min(fitting, 32 / session.tileset.atlas.box[0]));
    const way = first.strip ? `It is played ${strips[first.strip]}.` : "It goes on to all sides.";
    tell("none", "An endless world", way, "Drag it, or press the arrows or W A S D. The command makes the chunk in the middle.");
    if (!zoom) refresh(); // The panel has been waiting for the world's shape.
  });
}

function goTo(place: Cell, zoom = viewport.zoom): void {
  const allowed = (axis: number): number => (world?.endless[axis] ? Math.max(-farthest, Math.min(farthest, Math.round(place[axis]))) : 0);
  middle = [allowed(0), allowed(1)];
  world?.goTo(middle, zoom);
  showMiddle();
}

function change(what: Partial<typeof chosen>): void {
  Object.assign(chosen, what);
  open();
}

function reseed(): void {
  chosen.seed = freshSeed();
  refresh();
  open();
}

function panByKeys(signal: AbortSignal): void {
  const ways = { ...arrows, ...letters };
  const held = new Set<string>();
  let last: number | undefined; // when the view last moved
  const move = (): void => {
    const now = performance.now();
    const length = (Math.min(now - (last ?? now), 100) * panSpeed) / viewport.zoom;
    const along = (axis: number): number =>
      viewport.center[axis] + length * Math.sign([...held].reduce((sum, code) => sum + ways[code][axis], 0));
    last = held.size > 0 && !signal.aborted ? now : undefined;
    if (last === undefined) return;
    viewport.look([along(0), along(1)], viewport.zoom);
    requestAnimationFrame(move);
  };
  watchKeys(Object.keys(ways), signal, (code, down) => {
    if (down) held.add(code);
    else held.delete(code);
    if (last === undefined) move();
  });
}

function toggleBorders(): void {
  borders = !borders;
  viewport.redraw();
  refresh();
}

function edit(): void {
  const map = world?.at(middle)?.map;
  if (map) take(map, "edit");
}

const actions: Action[] = [
  { label: "New world", key: "N", primary: true, run: reseed },
  { label: "Home", key: "H", run: () => goTo([0, 0]) },
  { label: "Borders", key: "B", pressed: () => borders, run: toggleBorders },
  { label: "Edit the middle chunk", run: edit },
];

function side(): Child[] {
  const [width, height] = world?.size ?? [chosen.width || 32, chosen.height || 32];
  const jump = (label: string, axis: number): Child =>
    world?.endless[axis] && numberField(label, undefined, (place = 0) => goTo(axis ? [middle[0], place] : [place, middle[1]]));
  return [
    section("An endless world", row(...actions)),
    section(
      "Chunks",
      whole("Seed", 1, 999_999_999, chosen.seed, (seed) => change({ seed })),
      el(
        "div.pair",
        whole("Chunk width", 8, 128, width, (width) => change({ width, height })),
        whole("Chunk height", 8, 128, height, (height) => change({ width, height })),
      ),
      el("div.pair", jump("Go to chunk X", 0), jump("Go to chunk Y", 1)),
      hint("The rule and the weights are those of the other tabs. A chunk is the same in whatever order you come to it."),
    ),
  ];
}

function enter(): Child[] {
  const { set, request } = session.work;
  if (chosen.set !== set) [chosen, middle] = [{ set, seed: request.seed, width: 0, height: 0 }, [0, 0]];
  world = undefined;
  panByKeys(arrive());
  viewport.show(session.tileset, { name: "", width: 1, height: 1, tiles: [0] });
  viewport.overlay = overlay;
  open();
  return screen();
}

function leave(): void {
  viewport.origin = [0, 0];
  depart();
}

export const endlessJob: Job = { actions, side, enter, leave };
