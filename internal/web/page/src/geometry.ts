// Where the cells of any grid lie, in the pixels of its atlas.

import type { Atlas, Cell } from "./api";

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

type Size = Pick<Rect, "width" | "height">;

export class Geometry {
  constructor(readonly atlas: Atlas) {}

  /** Whether the cells lie in plain rows and columns, and are not isometric or staggered. */
  get upright(): boolean {
    const [across, , down] = this.atlas.steps;
    return across[1] === 0 && down[0] === 0;
  }

  /** Returns one coordinate of a cell's box. */
  along(axis: number, x: number, y: number): number {
    const [across, acrossTwo, down, downTwo] = this.atlas.steps;
    return (x & 1) * across[axis] + (x >> 1) * acrossTwo[axis] + (y & 1) * down[axis] + (y >> 1) * downTwo[axis];
  }

  middle([x, y]: Cell): Cell {
    return [this.along(0, x, y) + this.atlas.box[0] / 2, this.along(1, x, y) + this.atlas.box[1] / 2];
  }

  /** Returns a rectangle that holds the sprites of some cells. */
  bounds(left: number, top: number, right: number, bottom: number): Rect {
    const { offset, sprite } = this.atlas;
    const xs = [left, Math.min(left + 1, right), Math.max(left, right - 1), right];
    const ys = [top, Math.min(top + 1, bottom), Math.max(top, bottom - 1), bottom];
    const [[x, width], [y, height]] = [0, 1].map((axis) => {
      const all = xs.flatMap((x) => ys.map((y) => this.along(axis, x, y)));
      return [Math.min(...all) + offset[axis], Math.max(...all) - Math.min(...all) + sprite[axis]];
    });
    return { x, y, width, height };
  }

  extent(map: Size): Rect {
    return this.bounds(0, 0, map.width - 1, map.height - 1);
  }

  /** Returns the rectangle round a map's cells, without the art that stands out of them. */
  boxes(map: Size): Rect {
    const { offset, sprite, box } = this.atlas;
    const { x, y, width, height } = this.extent(map);
    return { x: x - offset[0], y: y - offset[1], width: width - sprite[0] + box[0], height: height - sprite[1] + box[1] };
  }

  /** Returns the corners of a block of cells that holds all whose sprites reach into a rectangle. */
  within(rect: Rect, map: Size): [left: number, top: number, right: number, bottom: number] {
    const { offset, sprite, steps } = this.atlas;
    const [, [a, b], , [c, d]] = steps;
    const scale = 2 / (a * d - b * c);
    const corners = [-sprite[0], rect.width].flatMap((x) =>
      [-sprite[1], rect.height].map((y) => [rect.x + x - offset[0], rect.y + y - offset[1]]),
    );
    const xs = corners.map(([x, y]) => Math.round((x * d - y * c) * scale));
    const ys = corners.map(([x, y]) => Math.round((y * a - x * b) * scale));
    const { min, max } = Math;
    return [max(0, min(...xs) - 1), max(0, min(...ys) - 1), min(map.width - 1, max(...xs) + 1), min(map.height - 1, max(...ys) + 1)];
  }

  /** Reports whether a point, measured from a cell's box, is in the cell. */
  inside(x: number, y: number): boolean {
    const points = this.atlas.outline;
    let turns = 0;
    for (let i = 0; i < points.length; i += 2) {
      const j = (i + 2) % points.length;
      const cross = (points[j] - points[i]) * (y - points[i + 1]) - (points[j + 1] - points[i + 1]) * (x - points[i]);
      turns |= cross > 0 ? 1 : cross < 0 ? 2 : 0;
    }
    return turns !== 3;
  }

  cellAt([px, py]: Cell, map: Size): Cell | null {
    const [left, top, right, bottom] = this.within({ x: px, y: py, width: 0, height: 0 }, map);
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) if (this.inside(px - this.along(0, x, y), py - this.along(1, x, y))) return [x, y];
    }
    return null;
  }
}
