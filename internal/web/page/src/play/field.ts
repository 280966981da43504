// What is walked on: one map, or all the examples as one world. The maps of a world lie one below another,
// and its cells count on through them. One map is shown at a time.

import { type Cell, call, type Grid } from "../api";
import { draft, examples, project, session } from "../work";
import { cellsToward, type Way } from "./keys";
import type { Ground, Standing } from "./routes";
import { without } from "./things";

/** Reports whether the editor's map is an example with a teleport that names another. */
export function leadsToAnother(): boolean {
  const { map, example } = draft();
  const stem = (name: string): string => name.toLowerCase().replace(/^.*\.ldtk#|\.\w+$/g, "");
  const others = new Set(examples().flatMap(({ name }) => (name === map.name ? [] : stem(name))));
  const tags = [...[...new Set(map.tiles)].map((tile) => session.opened.tags[tile]), ...(map.objects ?? []).map(({ tags }) => tags)].flat();
  return example && tags.some((tag) => tag.startsWith("teleport:") && others.has(stem(tag.split(/[:#@]/)[1])));
}

export class Field {
  private constructor(
    public ground: Ground,
    private readonly maps: Grid[],
    private readonly ask: (signal: AbortSignal) => Promise<Ground>,
  ) {}

  static async open(world: boolean, signal: AbortSignal): Promise<Field> {
    const { map } = draft();
    const maps = world ? examples() : [map];
    const question = { project: project(), map, world, level: maps.findIndex(({ name }) => name === map.name) };
    const ask = (signal: AbortSignal): Promise<Ground> => call("ground", question, signal);
    return new Field(await ask(signal), maps, ask);
  }

  /** Returns where a path leads. If the server has lost the ground, it is sent again. */
  async stroll(path: Cell[], signal: AbortSignal): Promise<Standing> {
    const now = await call("stroll", { field: this.ground.field, path }, signal);
    if (!now.lost) return now;
    this.ground = await this.ask(signal);
    return call("stroll", { field: this.ground.field, path }, signal);
  }

  levelOf([, y]: Cell): number {
    return this.ground.tops.findLastIndex((top) => top <= y);
  }

  /** Returns a cell as its own map counts it. */
  own(cell: Cell): Cell {
    return [cell[0], cell[1] - this.ground.tops[this.levelOf(cell)]];
  }

  /** Returns those of some cells that are in one map, as it counts them. */
  in(level: number, cells: Cell[]): Cell[] {
    return cells.filter((cell) => this.levelOf(cell) === level).map((cell) => this.own(cell));
  }

  /** Returns a map's cell as the field counts it. */
  cell(level: number, [x, y]: Cell): Cell {
    return [x, y + this.ground.tops[level]];
  }

  /** Returns a map to draw, without what has been taken and opened. */
  shown(level: number, done: boolean[]): Grid {
    const things = this.ground.things.map((thing) => ({ ...thing, cells: this.in(level, thing.cells) }));
    return without(this.maps[level], things, done);
  }

  /** Returns the cells that a key may mean, the likeliest first. Past a map's edge, they are the moves that enter another. */
  toward(from: Cell, way: Way, { moves, moving }: Standing): Cell[] {
    const lead = (cell: Cell): number => (cell[0] - from[0]) * way[0] + (cell[1] - from[1]) * way[1];
    if (moving) return moves?.toSorted((a, b) => lead(b) - lead(a)) ?? [];
    const level = this.levelOf(from);
    const entersThatWay = (cell: Cell): boolean => {
      const { width, height } = this.maps[this.levelOf(cell)];
      return [width, height].some((side, axis) => way[axis] !== 0 && this.own(cell)[axis] === (way[axis] > 0 ? 0 : side - 1));
    };
    const near = cellsToward(session.tileset, this.maps[level], this.own(from), way).map((cell) => this.cell(level, cell));
    return near.length > 0 ? near : (moves ?? []).filter((cell) => this.levelOf(cell) !== level && entersThatWay(cell));
  }
}
