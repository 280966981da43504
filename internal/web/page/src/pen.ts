// Draws paths, pieces and labels over a map.

import type { Cell, Verdict } from "./api";
import type { Tileset } from "./tileset";
import { colors } from "./tints";

/** Cuts a line's corners, so that a jump looks like one. */
function rounded(points: Cell[]): Cell[] {
  const halfway = points.slice(1).map(([x, y], i): Cell => [(x + points[i][0]) / 2, (y + points[i][1]) / 2]);
  return [...points.slice(0, 1), ...halfway, ...points.slice(-1)];
}

export class Pen {
  readonly cell: number; // the size of one
  readonly pixel: number; // of the screen

  constructor(
    readonly context: CanvasRenderingContext2D,
    private readonly tileset: Tileset,
  ) {
    this.cell = Math.min(...tileset.atlas.box);
    this.pixel = 1 / context.getTransform().a;
    Object.assign(context, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
  }

  /** Strokes the current path with a white edge, so that it shows on any tile. */
  private stroke(color: string, width: number): void {
    const lineWidth = Math.max(1.5 * this.pixel, width * this.cell);
    Object.assign(this.context, { strokeStyle: colors.paper, lineWidth: lineWidth * 1.7 }).stroke();
    Object.assign(this.context, { strokeStyle: color, lineWidth }).stroke();
  }

  line(cells: Cell[], color: string, width: number, dotted = false): void {
    this.context.beginPath();
    const points = cells.map((cell) => this.tileset.middle(cell));
    for (const [i, [x, y]] of points.entries()) this.context.lineTo(x + i * 1e-3, y); // a line of no length is not drawn
    this.context.setLineDash(dotted ? [0, this.cell / 4] : []);
    this.stroke(color, width);
    this.context.setLineDash([]);
  }

  dot(cell: Cell): void {
    this.line([cell, cell], colors.ink, 0.2);
  }

  ring([x, y]: Cell, color: string): void {
    const { outline } = this.tileset.atlas;
    this.context.beginPath();
    for (let i = 0; i < outline.length; i += 2) {
      this.context.lineTo(this.tileset.along(0, x, y) + outline[i], this.tileset.along(1, x, y) + outline[i + 1]);
    }
    this.context.closePath();
    this.stroke(color, 0.08);
  }

  /** Draws a line round some cells. It leaves out the sides that they share. */
  outline(cells: Cell[], color: string, dashed = false): void {
    const { outline } = this.tileset.atlas;
    const sides = new Map<string, [Cell, Cell]>();
    for (const [x, y] of cells) {
      const corner = (i: number): Cell => [
        Math.round(this.tileset.along(0, x, y) + outline[i % outline.length]),
        Math.round(this.tileset.along(1, x, y) + outline[(i + 1) % outline.length]),
      ];
      for (let i = 0; i < outline.length; i += 2) {
        const [from, to] = [corner(i), corner(i + 2)];
        if (!sides.delete(`${to} ${from}`)) sides.set(`${from} ${to}`, [from, to]);
      }
    }
    this.context.beginPath();
    for (const [from, to] of sides.values()) {
      this.context.moveTo(...from);
      this.context.lineTo(...to);
    }
    this.context.setLineDash(dashed ? [this.cell / 6, this.cell / 3] : []);
    this.stroke(color, 0.04);
    this.context.setLineDash([]);
  }

  /** Draws a line round the rectangle of cells between two corners. */
  frame([ax, ay]: Cell, [bx, by]: Cell, color: string): void {
    const [left, right, top, bottom] = [Math.min(ax, bx), Math.max(ax, bx), Math.min(ay, by), Math.max(ay, by)];
    const [, across, , down] = this.tileset.atlas.steps; // of two cells each
    const corner = (x: number, y: number, u: number, v: number): Cell =>
      this.tileset.middle([x, y]).map((at, axis) => at + (u * across[axis] + v * down[axis]) / 4) as Cell;
    this.context.beginPath();
    for (const point of [corner(left, top, -1, -1), corner(right, top, 1, -1), corner(right, bottom, 1, 1), corner(left, bottom, -1, 1)]) {
      this.context.lineTo(...point);
    }
    this.context.closePath();
    this.stroke(color, 0.08);
  }

  label(cell: Cell, text: string, color: string): void {
    if (this.cell < 14 * this.pixel) return;
    const [x, y] = this.tileset.middle(cell);
    Object.assign(this.context, { fillStyle: color, font: `600 ${this.cell * 0.38}px system-ui, sans-serif` }).fillText(
      text,
      x,
      y + this.cell / 40,
    );
  }

  /** Draws a pursuer as a disc, and an evader as a diamond. */
  piece(cell: Cell, pursuer: boolean, text: string): void {
    const [x, y] = this.tileset.middle(cell);
    const radius = Math.max(4 * this.pixel, this.cell * (pursuer ? 0.36 : 0.46));
    const corners = pursuer ? 24 : 4;
    this.context.beginPath();
    for (let i = 0; i < corners; i++) {
      this.context.lineTo(x + radius * Math.cos((2 * Math.PI * i) / corners), y + radius * Math.sin((2 * Math.PI * i) / corners));
    }
    this.context.closePath();
    this.stroke(colors.paper, 0.06);
    Object.assign(this.context, { fillStyle: pursuer ? colors.pursuer : colors.evader }).fill();
    this.label(cell, text, colors.paper);
  }

  /** Draws a verdict's path, and crosses where the player is trapped or stopped. */
  proof(verdict: Verdict | null): void {
    if (!verdict) return;
    const points = verdict.path.map((cell) => this.tileset.middle(cell));
    this.context.beginPath();
    for (const point of this.tileset.opened.side ? rounded(rounded(points)) : points) this.context.lineTo(...point);
    this.stroke(colors.path, 0.16);
    const arm = this.cell / 4;
    this.context.beginPath();
    for (const cell of [...verdict.traps, ...(verdict.playable ? [] : verdict.path.slice(-1))]) {
      const [x, y] = this.tileset.middle(cell);
      for (const lean of [arm, -arm]) {
        this.context.moveTo(x - arm, y - lean);
        this.context.lineTo(x + arm, y + lean);
      }
    }
    this.stroke(colors.evader, 0.14);
  }
}
