// The part of an endless world that is on the screen. The viewport shows one map, so the chunks near
// the middle are joined into one, and that window is moved as the user pans.

import type { Cell, Grid } from "../api";
import type { Tileset } from "../tileset";
import { Tint } from "../tints";
import { viewport } from "../viewport";
import type { Chunk, Point } from "./routes";

const windowSide = 256; // cells, at most, unless that is under four chunks
const mostKept = 600; // chunks

function both(make: (axis: number) => number): Cell {
  return [make(0), make(1)];
}

export class World {
  readonly size: Cell; // of a chunk
  readonly endless: boolean[]; // along each axis
  private readonly span: Cell; // of the window, in chunks
  private first: Cell = [0, 0]; // the window's first chunk; it is even, so that rows of hexes keep their stagger
  private readonly chunks = new Map<string, Chunk>();

  constructor(
    private readonly tileset: Tileset,
    { map, strip }: Chunk,
  ) {
    this.size = [map.width, map.height];
    this.endless = [strip !== "top" && strip !== "bottom", strip !== "left" && strip !== "right"];
    this.span = both((axis) => (this.endless[axis] ? 2 * Math.max(2, Math.floor(windowSide / this.size[axis] / 2)) : 1));
  }

  at(place: Cell): Chunk | undefined {
    return this.chunks.get(String(place));
  }

  add(place: Cell, chunk: Chunk): void {
    this.chunks.delete(String(place));
    this.chunks.set(String(place), chunk);
    const near = new Set(this.between(this.first, this.last()).map(String));
    for (const name of this.chunks.keys()) if (this.chunks.size > mostKept && !near.has(name)) this.chunks.delete(name);
    this.show();
  }

  /** Returns the top left corner of a chunk, in the viewport's pixels. */
  corner(place: Cell): Point {
    const [x, y] = this.firstCell(place);
    const [inside, outside] = [this.tileset.middle([x, y]), this.tileset.middle([x - 1, y - 1])];
    return both((axis) => (inside[axis] + outside[axis]) / 2);
  }

  /** Puts a chunk in the middle of the screen. */
  goTo(place: Cell, zoom: number): void {
    this.first = this.windowRound(place);
    this.show();
    const [from, to] = [this.corner(place), this.corner([place[0] + 1, place[1] + 1])];
    const center = both((axis) => (from[axis] + to[axis]) / 2);
    viewport.look(center, zoom);
  }

  /** Returns the chunk that is in the middle of the screen. */
  middle(): Cell {
    const [x, y] = viewport.center;
    const [, [a, b], , [c, d]] = this.tileset.atlas.steps; // of two cells across, and of two down
    const [u, v] = [x - this.corner(this.first)[0], y - this.corner(this.first)[1]];
    const cell = [u * d - v * c, v * a - u * b].map((part) => (2 * part) / (a * d - b * c));
    return both((axis) => (this.endless[axis] ? this.first[axis] + Math.floor(cell[axis] / this.size[axis]) : 0));
  }

  /** Keeps the window round the middle of the screen. */
  keepUp(): void {
    const wanted = this.windowRound(this.middle());
    if (String(wanted) === String(this.first)) return;
    const [x, y] = this.firstCell(wanted);
    this.first = wanted;
    this.show();
    viewport.shift(both((axis) => -this.tileset.along(axis, x, y)));
  }

  /** Returns the chunks of the window that are on the screen, the nearest to its middle first. */
  onScreen(): Cell[] {
    const [width, height] = [viewport.element.clientWidth / viewport.zoom, viewport.element.clientHeight / viewport.zoom];
    const rect = { x: viewport.center[0] - width / 2, y: viewport.center[1] - height / 2, width, height };
    const [left, top, right, bottom] = this.tileset.within(rect, this.extent());
    const placeOf = (cell: Cell): Cell => both((axis) => this.first[axis] + Math.floor(cell[axis] / this.size[axis]));
    const [x, y] = this.middle();
    const far = (place: Cell): number => Math.hypot(place[0] - x, place[1] - y);
    return this.between(placeOf([left, top]), placeOf([right, bottom])).sort((a, b) => far(a) - far(b));
  }

  private between([left, top]: Cell, [right, bottom]: Cell): Cell[] {
    const places: Cell[] = [];
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) places.push([x, y]);
    return places;
  }

  private last(): Cell {
    return both((axis) => this.first[axis] + this.span[axis] - 1);
  }

  private windowRound(place: Cell): Cell {
    return both((axis) => (this.endless[axis] ? 2 * Math.round((place[axis] + 0.5 - this.span[axis] / 2) / 2) : 0));
  }

  private firstCell(place: Cell): Cell {
    return both((axis) => (place[axis] - this.first[axis]) * this.size[axis]);
  }

  private extent(): Pick<Grid, "width" | "height"> {
    return { width: this.span[0] * this.size[0], height: this.span[1] * this.size[1] };
  }

  private show(): void {
    const { width, height } = this.extent();
    const map: Grid = { name: `world from ${this.first}`, width, height, tiles: Array(width * height).fill(0), objects: [] };
    const tints = new Uint8Array(width * height).fill(Tint.Blank);
    for (const place of this.between(this.first, this.last())) {
      const part = this.at(place)?.map;
      if (!part) continue;
      const [left, top] = this.firstCell(place);
      const moved = ([x, y]: Cell): Cell => [left + x, top + y];
      for (const [i, tile] of part.tiles.entries()) {
        const to = (top + Math.floor(i / part.width)) * width + left + (i % part.width);
        map.tiles[to] = tile;
        tints[to] = Tint.None;
      }
      for (const object of part.objects ?? []) map.objects?.push({ ...object, at: moved(object.at), cells: object.cells.map(moved) });
    }
    viewport.origin = both((axis) => this.first[axis] * this.size[axis]);
    viewport.show(this.tileset, map, tints);
  }
}
