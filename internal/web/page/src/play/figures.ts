// Draws a player, its arcs, and the signs that the games put on a map.

import type { Cell } from "../api";
import type { Pen } from "../pen";
import type { Tileset } from "../tileset";
import { colors } from "../tints";
import { viewport } from "../viewport";
import type { Arc } from "./body";
import type { Point } from "./routes";

export const green = "#007a5a";

/** Returns a point of a side view in the pixels of its atlas. */
export function pixelOf(tileset: Tileset, [x, y]: Point): Point {
  return [x * tileset.atlas.box[0], y * tileset.atlas.box[1]];
}

/** Strokes the current path with a white edge. The width is in pixels of the screen. */
function stroke({ context }: Pen, color: string, width: number, dashes: number[] = []): void {
  const pixel = 1 / viewport.zoom;
  context.setLineDash(dashes.map((length) => length * pixel));
  Object.assign(context, { strokeStyle: colors.paper, lineWidth: (width + 2.5) * pixel }).stroke();
  Object.assign(context, { strokeStyle: color, lineWidth: width * pixel }).stroke();
  context.setLineDash([]);
}

export function drawTrack(pen: Pen, points: Point[], color: string, width: number, dashes: number[] = []): void {
  pen.context.beginPath();
  for (const point of points) pen.context.lineTo(...point);
  stroke(pen, color, width, dashes);
}

/** Draws a few words on a dark plate, at the same size whatever the zoom. */
export function drawTag({ context }: Pen, [x, y]: Point, text: string): void {
  context.save();
  context.translate(x, y);
  context.scale(1 / viewport.zoom, 1 / viewport.zoom);
  context.font = "600 12px system-ui, sans-serif";
  const width = context.measureText(text).width + 12;
  context.beginPath();
  context.roundRect(-width / 2, -26, width, 20, 6);
  Object.assign(context, { fillStyle: `${colors.ink}d9` }).fill();
  Object.assign(context, { fillStyle: colors.paper }).fillText(text, 0, -15.5);
  context.restore();
}

/** Draws the player, with the middle of its feet at a point. It looks to one side, or with 0 ahead. */
export function drawPlayer(pen: Pen, [x, y]: Point, [width, height]: Point, looks: number): void {
  const { context } = pen;
  const unit = Math.min(width, height);
  context.beginPath();
  context.roundRect(x - width / 2, y - height, width, height, unit / 4);
  stroke(pen, colors.paper, 1);
  Object.assign(context, { fillStyle: colors.evader }).fill();
  context.fillStyle = colors.paper;
  for (const eye of [-0.25, 0.09]) context.fillRect(x + (eye + 0.12 * looks) * unit, y - height + 0.25 * unit, 0.16 * unit, 0.28 * unit);
}

/** Draws the arcs of the jumps. Those on the side that the player faces are strong, and are measured in tiles. */
export function drawArcs(pen: Pen, tileset: Tileset, arcs: Arc[], looks: number, bodyHeight: number): void {
  const half = arcs.length / 2; // those to the right come first
  const [faced, behind] = looks < 0 ? [arcs.slice(half), arcs.slice(0, half)] : [arcs.slice(0, half), arcs.slice(half)];
  const draw = ({ kind, points }: Arc): void => {
    const pixels = points.map((point) => pixelOf(tileset, point));
    drawTrack(pen, pixels, colors.evader, kind === "full" ? 3 : 2, kind === "full" ? [] : [0, 7]);
  };
  pen.context.globalAlpha = 0.35;
  for (const arc of behind.slice(0, 1)) draw(arc);
  pen.context.globalAlpha = 1;
  for (const arc of faced) draw(arc);
  for (const { points } of faced.filter(({ kind }) => kind !== "short")) {
    const [first, last] = [points[0], points[points.length - 1]];
    const top = points.reduce((a, b) => (b[1] < a[1] ? b : a));
    const place = pixelOf(tileset, [top[0], Math.min(top[1], first[1] - bodyHeight)]);
    drawTag(pen, place, `${(first[1] - top[1]).toFixed(1)} up, ${Math.abs(last[0] - first[0]).toFixed(1)} across`);
  }
}

/** Draws an arrowhead on the edge between two cells. */
export function drawOneWay(pen: Pen, [x, y]: Point, [toX, toY]: Point): void {
  const { context, cell } = pen;
  context.save();
  context.translate((x + toX) / 2, (y + toY) / 2);
  context.rotate(Math.atan2(toY - y, toX - x));
  context.beginPath();
  for (const side of [-1, 0, 1]) context.lineTo(cell * (side ? -0.09 : 0.09), cell * 0.18 * side);
  context.restore();
  stroke(pen, colors.ink, 2.5);
}

const glideTime = 130; // ms

/** Moves a piece smoothly to each cell that it is sent to. */
export class Glide {
  private from?: Point;
  private to: Point = [0, 0];
  private since = 0;

  /** Returns where the piece is drawn now, on its way to a cell. */
  toward(tileset: Tileset, cell: Cell): Point {
    const to = tileset.middle(cell);
    if (String(to) !== String(this.to) || !this.from) {
      Object.assign(this, { from: this.from ? this.now() : to, to, since: performance.now() });
    }
    return this.now();
  }

  private now(): Point {
    const part = Math.min(1, (performance.now() - this.since) / glideTime);
    const [x, y] = this.from ?? this.to;
    if (part < 1 && String([x, y]) !== String(this.to)) viewport.redraw();
    return [x + (this.to[0] - x) * part, y + (this.to[1] - y) * part];
  }
}

/** Zooms in on a player, unless the whole map is large enough as it is. */
export function closeUp(tileset: Tileset, point: Point): void {
  const [small, pleasant] = [22, 36].map((pixels) => pixels / tileset.atlas.box[0]);
  viewport.fit();
  if (viewport.zoom >= small) return;
  viewport.look(point, pleasant);
  viewport.follow(point);
}
