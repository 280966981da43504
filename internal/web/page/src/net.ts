// "Why this tile?": a small map fills as a token passes through its Petri net.

import { call, type Firing, type Grid, type NetRun } from "./api";
import { type Action, type Child, el, fill, hint, row, section, sleep } from "./dom";
import { percent } from "./odds";
import { swatchOf } from "./palette";
import { repeat } from "./repeat";
import type { Job } from "./shell";
import { run, stop } from "./status";
import { colors, Tint } from "./tints";
import { viewport } from "./viewport";
import { freshSeed, project, session } from "./work";

const panel = el("div.inspector");
const firingTime = 700; // ms
const mostRivals = 6;
let net: NetRun | null = null;
let fired = 0;

function shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

function tileAt(name: string, x: number, y: number): SVGElement {
  return shape(
    "image",
    { href: (swatchOf(name) as HTMLCanvasElement).toDataURL(), x: x - 11, y: y - 11, width: 22, height: 22 },
    shape("title", {}, name),
  );
}

/** Draws the part of the net that fills one cell: places as rings, and transitions as bars. */
function subnet(firing: Firing, read: string[]): SVGElement {
  const total = firing.rivals.reduce((sum, { weight }) => sum + weight, 0);
  const heaviest = firing.rivals.toSorted((a, b) => Number(b.tile === firing.tile) - Number(a.tile === firing.tile) || b.weight - a.weight);
  const drawn = heaviest.slice(0, mostRivals);
  const rivals = firing.rivals.filter((rival) => drawn.includes(rival));
  const spread = (i: number, count: number): number => 160 + (i - (count - 1) / 2) * Math.min(72, 312 / count);
  const [turn, next] = [spread(0, read.length + 1), 380];
  const arcs: SVGElement[] = [];
  const nodes = [shape("circle", { cx: turn, cy: 50, r: 18 }), shape("text", { x: turn, y: 20 }, "its turn")];
  for (const [i, tile] of read.entries()) {
    const x = spread(i + 1, read.length + 1);
    nodes.push(shape("circle", { cx: x, cy: 50, r: 18 }), tileAt(tile, x, 50), shape("text", { x, y: 20 }, String(firing.reads[i])));
  }
  let route = "";
  for (const [i, { tile, weight }] of rivals.entries()) {
    const [x, kind] = [spread(i, rivals.length), tile === firing.tile ? "fired" : ""];
    for (let from = 0; from <= read.length; from++)
      arcs.push(shape("path", { class: kind, d: `M${spread(from, read.length + 1)} 68L${x} 170` }));
    arcs.push(shape("path", { class: kind, d: `M${x} 192V232M${x} 268L160 ${next - 18}` }));
    nodes.push(
      shape("rect", { class: kind, x: x - 22, y: 170, width: 44, height: 22, rx: 3 }),
      shape("text", { class: kind, x, y: 185 }, percent(weight / total)),
    );
    nodes.push(shape("circle", { cx: x, cy: 250, r: 18 }), tileAt(tile, x, 250));
    if (kind) route = `M${turn} 50L${x} 170V268L160 ${next}`;
  }
  nodes.push(shape("circle", { cx: 160, cy: next, r: 18 }), shape("text", { x: 160, y: next + 36 }, "the next cell's turn"));
  const token = shape("circle", { class: "token", r: 8 });
  token.style.offsetPath = `path("${route}")`;
  token.animate({ offsetDistance: ["0%", "100%"] }, { duration: 0.9 * firingTime, fill: "forwards" });
  return shape("svg", { class: "net", viewBox: "0 0 320 424", role: "img" }, ...arcs, ...nodes, token);
}

function show(): void {
  if (!net) return;
  const { width, height, firings } = net;
  const map: Grid = { name: "", width, height, tiles: Array(width * height).fill(0) };
  const tints = new Uint8Array(width * height).fill(Tint.Blank);
  const { names } = session.opened;
  for (const { cell, tile } of firings.slice(0, fired))
    [map.tiles[cell[1] * width + cell[0]], tints[cell[1] * width + cell[0]]] = [names.indexOf(tile), Tint.None];
  const last = firings[fired - 1];
  viewport.show(session.tileset, map, tints);
  viewport.overlay = (pen) => {
    for (const cell of last.reads) pen.dot(cell);
    pen.ring(last.cell, colors.evader);
  };
  const read = last.reads.map(([x, y]) => names[map.tiles[y * width + x]]);
  const rest = last.rivals.length > mostRivals && hint(`${last.rivals.length - mostRivals} rarer tiles are not drawn.`);
  fill(panel, section(`Cell ${last.cell} · ${fired} of ${firings.length}`, subnet(last, read), rest));
}

async function fire(signal: AbortSignal): Promise<void> {
  while (net && fired < net.firings.length) {
    fired++;
    show();
    await sleep(firingTime, signal);
  }
}

function begin(): Promise<void> {
  net = null;
  return run("job", async (signal) => {
    [net, fired] = [await call("net", { project: project(), seed: freshSeed() }, signal), 0];
    repeat(net.command);
    await fire(signal);
  });
}

function stepBy(count: number): void {
  if (!net) return;
  stop("job");
  fired = Math.min(net.firings.length, Math.max(1, fired + count));
  show();
}

const actions: Action[] = [
  { label: "Another map", key: "N", primary: true, run: begin },
  { label: "Play on", key: "P", run: () => run("job", fire) },
  { label: "Back", key: "←", run: () => stepBy(-1) },
  { label: "On", key: "→", run: () => stepBy(1) },
];

export const netJob: Job = {
  actions,
  side: () => [
    row(...actions),
    hint("The token marks whose turn it is. The cell looks at its dotted neighbours, and one of the bars wins by lot and lays its tile."),
    hint("This is the plainest form of the generator, a Petri net. Your maps look further around, and are then repaired."),
  ],
  enter(): Child[] {
    viewport.show(session.tileset, { name: "", width: 1, height: 1, tiles: [0] }, Uint8Array.of(Tint.Blank));
    begin();
    return [viewport.element, fill(panel)];
  },
};
