// Draws one state of a chase: its fog, heat map, zones, cones, doors, exits and pieces.

import type { Cell, Grid } from "../api";
import type { Pen } from "../pen";
import type { Tileset } from "../tileset";
import { colors, heat, Tint } from "../tints";
import { viewport } from "../viewport";
import { Glide, green } from "./figures";
import type { Scene } from "./routes";
import { among, same } from "./screen";

/** What the user has chosen of a move: the cells of its first pieces, and perhaps one that the next is aimed at. */
export interface Choice {
  side: number;
  cells: Cell[];
  aim?: Cell;
}

/** The heat of a cell from which an evader is never caught. */
const uncaught: Record<number, { tint: number; sign: string }> = {
  [-1]: { tint: Tint.Forever, sign: "∞" },
  [-2]: { tint: Tint.GetsOut, sign: "out" },
};

function tintsOf(map: Grid, scene: Scene, moves: Cell[]): Uint8Array {
  const tints = new Uint8Array(map.tiles.length);
  const mark = (cells: Cell[] | null, tint: number): void => {
    for (const [x, y] of cells ?? []) tints[y * map.width + x] = tint;
  };
  for (const cone of scene.cones) mark(cone.cells, Tint.Watched);
  for (const duel of scene.zones?.duels ?? []) mark(duel.territory, Tint.Territory);
  mark(moves, Tint.Move);
  const longest = scene.survival?.reduce((a, b) => Math.max(a, b), 1) ?? 1;
  for (const [i, turns] of scene.survival?.entries() ?? []) if (turns) tints[i] = uncaught[turns]?.tint ?? heat(turns / longest);
  for (const [x, y] of scene.fog) tints[y * map.width + x] += Tint.Fog;
  return tints;
}

function drawHeat(pen: Pen, map: Grid, survival: number[], tints: Uint8Array): void {
  for (const [i, turns] of survival.entries()) {
    const color = turns < 0 || tints[i] >= Tint.Fog ? colors.paper : colors.ink;
    if (turns) pen.label([i % map.width, Math.floor(i / map.width)], uncaught[turns]?.sign ?? String(turns), color);
  }
}

function drawZones(pen: Pen, scene: Scene): void {
  for (const { zones } of scene.zones?.duels ?? []) {
    for (const [i, zone] of [...(zones ?? []).entries()].reverse()) {
      for (const negation of zone.negations) pen.line(negation, colors.pursuer, 0.1, true);
      pen.line(zone.main, colors.evader, i === 0 ? 0.14 : 0.06);
    }
  }
}

/** Draws a door that is shut as planks, and one that is open as a bare frame. */
function drawDoor(pen: Pen, cell: Cell, [x, y]: Cell, open: boolean): void {
  const { context } = pen;
  const [wood, dark] = ["#a9713b", "#5b3716"];
  pen.ring(cell, dark);
  Object.assign(context, { fillStyle: open ? "#ede4cf" : wood }).fill();
  context.fillStyle = dark;
  for (const gap of open ? [] : [-0.2, 0, 0.2])
    context.fillRect(x + (gap - 0.015) * pen.cell, y - 0.3 * pen.cell, 0.03 * pen.cell, 0.6 * pen.cell);
}

function drawExit(pen: Pen, cell: Cell): void {
  pen.ring(cell, green);
  Object.assign(pen.context, { fillStyle: `${green}cc` }).fill();
  pen.label(cell, "exit", colors.paper);
}

/** Draws the way that a piece faces, as a short fan. */
function drawFacing({ context, cell }: Pen, [x, y]: Cell, facing: number, width: number): void {
  const [from, to] = [facing - width / 2, facing + width / 2].map((degrees) => (degrees * Math.PI) / 180);
  context.beginPath();
  context.moveTo(x, y);
  context.arc(x, y, 0.8 * cell, from, to);
  Object.assign(context, { fillStyle: `${colors.pursuer}66` }).fill();
}

/** The board of one match. It remembers where the pieces were, so that they glide. */
export class Board {
  private readonly glides = new Map<string, Glide>();

  constructor(
    readonly tileset: Tileset,
    readonly map: Grid, // as it is drawn
  ) {}

  show(scene: Scene, choice: Choice): void {
    const { tileset, map } = this;
    const moves = scene.moves?.[choice.cells.length] ?? [];
    const tints = tintsOf(map, scene, moves);
    viewport.show(tileset, map, tints);
    viewport.overlay = (pen) => {
      for (const [x, y] of scene.doors) drawDoor(pen, [x, y], tileset.middle([x, y]), scene.rows[y][x] === ".");
      drawHeat(pen, map, scene.survival ?? [], tints);
      for (const cell of scene.exits) drawExit(pen, cell);
      drawZones(pen, scene);
      for (const cell of moves) {
        if (scene.survival || among(scene.exits, cell)) pen.ring(cell, green);
        else pen.dot(cell);
      }
      for (const side of [0, 1]) this.drawPieces(pen, scene, side, scene.moves && side === choice.side ? choice : undefined);
    };
  }

  private drawPieces(pen: Pen, scene: Scene, side: number, choice?: Choice): void {
    const cells = scene.pieces[side].map((cell, i) => cell && (choice?.cells[i] ?? cell));
    for (const [i, cell] of cells.entries()) {
      const name = `${side} ${i}`;
      if (!cell) {
        this.glides.delete(name); // It must not come back from where it was last seen.
        continue;
      }
      const glide = this.glides.get(name) ?? new Glide();
      this.glides.set(name, glide);
      const [[x, y], [toX, toY]] = [glide.toward(this.tileset, cell), this.tileset.middle(cell)];
      const here = cells.flatMap((other, j) => (same(other, cell) ? [j + 1] : []));
      if (i === choice?.cells.length) pen.ring(choice.aim ?? cell, colors.ink);
      for (const cone of scene.cones) if (same(cone.at, cell)) drawFacing(pen, [x, y], cone.facing, cone.width);
      pen.context.translate(x - toX, y - toY);
      pen.piece(cell, side === 0, here.length > 2 ? `×${here.length}` : String(here));
      pen.context.translate(toX - x, toY - y);
    }
  }
}
