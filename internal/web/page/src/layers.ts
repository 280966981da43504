// One map as it is drawn: its backdrops, its tiles, its objects' art, the marks on its cells, and the signs over all.

import type { Cell, Grid } from "./api";
import { type Art, drawSprites } from "./art";
import type { Rect } from "./geometry";
import type { Pen } from "./pen";
import { drawBadge, kindsNamed, signsOf } from "./signs";
import type { Tileset } from "./tileset";
import { colors, tintCount } from "./tints";
import { objectsOf, sameTiles } from "./work";

interface Options {
  tints?: Uint8Array;
  meaning?: boolean; // marks every cell with what the rules take it for
  art?: Art; // it may be of the map as it was a moment ago
}

const mostBadges = 2000;

export class Layers {
  looks: Int32Array; // for each cell, its sprite in the atlas, or -1 if the art shows it
  readonly marks: Int32Array; // for each cell, its kinds and its tint, or -1 for neither
  art?: Art;
  private readonly badges: [Cell, kinds: number][] = [];

  constructor(
    readonly tileset: Tileset,
    readonly map: Grid,
    { tints, meaning, art }: Options = {},
  ) {
    const { kinds, signs, hasArt } = tileset.opened;
    this.looks = tileset.looks(map);
    if (art) this.setArt(art);
    this.marks = new Int32Array(map.tiles.length);
    if (meaning) this.markMeaning();
    for (let i = 0; i < this.marks.length; i++) this.marks[i] = this.marks[i] * tintCount + (tints ? tints[i] : 0) || -1;

    // Tiles without art look like what they are, if they are a start or a goal.
    const places = kindsNamed(signs, "exit", "key", "lock", "teleport", ...(hasArt || meaning ? ["start", "goal"] : []));
    for (let i = 0; i < map.tiles.length && this.badges.length < mostBadges; i++) {
      if (kinds[map.tiles[i]] & places) this.badges.push([[i % map.width, Math.floor(i / map.width)], kinds[map.tiles[i]] & places]);
    }
    const things = places | kindsNamed(signs, "collectable");
    for (const { at, cells, kinds } of map.objects ?? []) if (kinds & things && cells.length > 0) this.badges.push([at, kinds & things]);
  }

  private markMeaning(): void {
    const { map, marks } = this;
    const { kinds, signs } = this.tileset.opened;
    const [solid, oneWay] = [kindsNamed(signs, "solid"), kindsNamed(signs, "one-way")];
    const areas = ~kindsNamed(signs, "key", "collectable"); // for an object, one badge is enough
    for (let i = 0; i < marks.length; i++) marks[i] = kinds[map.tiles[i]];
    for (const object of map.objects ?? []) for (const [x, y] of object.cells) marks[y * map.width + x] |= object.kinds & areas;
    for (let i = 0; i < marks.length; i++) if (marks[i] & solid) marks[i] &= ~oneWay;
  }

  lacksArt(): boolean {
    const { art, map } = this;
    return this.tileset.opened.hasArt && !(art && (!art.whole || sameTiles(art.tiles, map.tiles)) && art.objects === objectsOf(map));
  }

  /** Takes new art, and reports whether the map then looks different. A cell that has changed since comes from the atlas. */
  setArt(art: Art): boolean {
    const shows = [this.art, art].some((one) => one && one.under.length + one.over.length > 0);
    this.art = art;
    if (art.whole) this.looks = this.tileset.looks(this.map).map((look, i) => (art.tiles[i] === this.map.tiles[i] ? -1 : look));
    return shows || art.whole;
  }

  /** Draws the map at a scale of up to 1. The rectangle is in the result's pixels. */
  raster(scale: number, rect: Rect): HTMLCanvasElement {
    const { tileset, map, art } = this;
    const canvas = Object.assign(document.createElement("canvas"), { width: rect.width, height: rect.height });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const whole = tileset.boxes(map);
    const [x, y, width, height] = [whole.x, whole.y, whole.width, whole.height].map((length) => Math.floor(length * scale));
    const inMap = new Path2D();
    inMap.rect(x - rect.x, y - rect.y, width, height);
    context.save();
    context.clip(inMap);
    Object.assign(context, { fillStyle: tileset.opened.background || "transparent" }).fill(inMap);
    drawSprites(context, art?.under ?? [], scale, rect);
    context.restore();
    tileset.stamp(context, map, this.looks, "tiles", scale, rect);
    context.save();
    context.clip(inMap);
    drawSprites(context, art?.over ?? [], scale, rect);
    context.restore();
    tileset.stamp(context, map, this.marks, "marks", scale, rect);
    return canvas;
  }

  /** Draws a line round each object, and the signs of places such as the start. */
  drawThings(pen: Pen, outlines = true): void {
    const { signs } = this.tileset.opened;
    const solid = kindsNamed(signs, "solid");
    for (const { cells, kinds, tags } of (outlines && this.map.objects) || []) {
      pen.context.globalAlpha = tags.length > 0 ? 0.8 : 0.4;
      if (kinds !== solid) pen.outline(cells, colors.ink, tags.length === 0);
    }
    pen.context.globalAlpha = 1;
    const size = Math.max(0.55 * pen.cell, 11 * pen.pixel);
    const aside = Math.max(0, (pen.cell - size) / 2);
    for (const [cell, kinds] of this.badges) {
      const [x, y] = this.tileset.middle(cell);
      drawBadge(pen.context, signsOf(signs, kinds).at(-1) ?? signs[0], [x + aside, y - aside], size);
    }
  }

  /** Draws the whole map about as wide as asked, with the canvas then set to the atlas's pixels. */
  picture(width: number): HTMLCanvasElement {
    const [scale, rect] = this.tileset.frame(this.map, width);
    const canvas = this.raster(scale, rect);
    canvas.getContext("2d")?.setTransform(scale, 0, 0, scale, -rect.x, -rect.y);
    return canvas;
  }
}
