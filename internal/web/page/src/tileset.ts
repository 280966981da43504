// Draws cells from an atlas. It copies pixels itself: a call to the canvas for each of 262,144 cells takes too long.

import { type Cell, fromBase64, type Grid, type Meanings, type MoreTiles, type Opened } from "./api";
import { Geometry, type Rect } from "./geometry";
import { drawShapes, signsOf } from "./signs";
import { tintAt, tintCount } from "./tints";

/** What a cell's sprite shows: its tile, or the marks over that. */
type Sheet = "tiles" | "marks";

function contextOf(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** Lays one pixel over another. */
function over(top: number, under: number): number {
  const alpha = top >>> 24;
  const rest = ((under >>> 24) * (255 - alpha)) / 255;
  let mixed = (alpha + rest) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    mixed |= ((((top >>> shift) & 255) * alpha + ((under >>> shift) & 255) * rest) / (alpha + rest)) << shift;
  }
  return mixed;
}

/** Keeps the more opaque of two pixels, so that marks are no darker where they overlap. */
function stronger(top: number, under: number): number {
  return top >>> 24 > under >>> 24 ? top : under;
}

/** Returns a part of an image in a smaller size. Each pixel is the mean of those that it covers, with its opacity times a gain. */
function shrink({ data, width: stride }: ImageData, part: Rect, [width, height]: Cell, gain: number): Uint32Array {
  const sums = new Float64Array(5 * width * height);
  for (let y = 0; y < part.height; y++) {
    for (let x = 0; x < part.width; x++) {
      const from = 4 * ((part.y + y) * stride + part.x + x);
      const to = 5 * (Math.floor((y * height) / part.height) * width + Math.floor((x * width) / part.width));
      for (let c = 0; c < 3; c++) sums[to + c] += data[from + c] * data[from + 3];
      sums[to + 3] += data[from + 3];
      sums[to + 4]++;
    }
  }
  const bytes = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    for (let c = 0; c < 3; c++) bytes[4 * i + c] = sums[5 * i + c] / sums[5 * i + 3];
    bytes[4 * i + 3] = (gain * sums[5 * i + 3]) / sums[5 * i + 4];
  }
  return new Uint32Array(bytes.buffer);
}

/** Where one look of a tile lies in an image, and its pixels at each scale that it has been drawn in. */
interface Source {
  image: ImageData;
  column: number;
  row: number;
  scaled: Map<number, Uint32Array>;
}

async function sourcesIn(file: string, columns: number, count: number): Promise<Source[]> {
  const bitmap = await createImageBitmap(new Blob([fromBase64(file)]));
  const context = contextOf(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  const image = context.getImageData(0, 0, bitmap.width, bitmap.height);
  return Array.from({ length: count }, (_, i) => ({ image, column: i % columns, row: Math.floor(i / columns), scaled: new Map() }));
}

/** The tiles of a project. It does not change once made. */
export class Tileset extends Geometry {
  private readonly solid: boolean[];

  private constructor(
    readonly opened: Opened,
    private readonly sources: Source[], // for each look of each tile
    private readonly marks = new Map<string, Uint32Array>(), // by key and scale
  ) {
    super(opened.atlas);
    this.solid = opened.tags.map((tags) => tags.includes("solid"));
  }

  /** Returns the tileset of a project. If that came without an image, it has the look of the earlier one. */
  static async of(opened: Opened, earlier?: Tileset): Promise<Tileset> {
    if (opened.image === null && earlier) return new Tileset(opened, earlier.sources, earlier.marks);
    return new Tileset(opened, await sourcesIn(opened.image ?? "", opened.atlas.columns, opened.names.length * opened.atlas.looks));
  }

  private grownBy(more: Meanings, sources: Source[]): Tileset {
    const { names, tags, kinds } = this.opened;
    const opened = { ...this.opened, names: names.concat(more.names), tags: tags.concat(more.tags), kinds: kinds.concat(more.kinds) };
    return new Tileset(opened, this.sources.slice(0, names.length * this.atlas.looks).concat(sources), this.marks);
  }

  /** Returns the tileset with the tiles that a generated map has added. */
  async with(more: MoreTiles | null): Promise<Tileset> {
    return more ? this.grownBy(more, await sourcesIn(more.image, more.columns, more.names.length * this.atlas.looks)) : this;
  }

  /** Takes in a map of another tileset of the same examples. It returns the tileset that has all its tiles, and the map in those. */
  absorb(map: Grid, other: Tileset): [Tileset, Grid] {
    if (other === this) return [this, map];
    const { names, tags, kinds } = other.opened;
    const { looks } = this.atlas;
    const numbers = new Map(this.opened.names.map((name, tile) => [name, tile]));
    const lacking = [...new Set(map.tiles)].filter((tile) => !numbers.has(names[tile]));
    for (const tile of lacking) numbers.set(names[tile], numbers.size);
    const pick = <T>(list: T[]): T[] => lacking.map((tile) => list[tile]);
    const sources = lacking.flatMap((tile) => other.sources.slice(tile * looks, (tile + 1) * looks));
    const tileset = lacking.length > 0 ? this.grownBy({ names: pick(names), tags: pick(tags), kinds: pick(kinds) }, sources) : this;
    return [tileset, { ...map, tiles: map.tiles.map((tile) => numbers.get(names[tile]) as number) }];
  }

  /** Returns the number of each cell's sprite in the atlas. */
  looks(map: Grid): Int32Array {
    const { looks } = this.atlas;
    const faces = looks > 1 && this.opened.grid.startsWith("square");
    const toward = this.opened.side ? -map.width : map.width;
    const keys = new Int32Array(map.tiles.length);
    for (let i = 0; i < keys.length; i++) {
      const tile = map.tiles[i];
      const exposed = faces && this.solid[tile] && i + toward >= 0 && i + toward < keys.length && !this.solid[map.tiles[i + toward]];
      keys[i] = tile * looks + Number(exposed);
    }
    return keys;
  }

  private tileSprite(look: number, scale: number, size: Cell): Uint32Array {
    const { image, column, row, scaled } = this.sources[look];
    const [width, height] = this.atlas.sprite;
    const gain = size[0] < width ? 2 : 1; // so that no seams show
    const pixels = scaled.get(scale) ?? shrink(image, { x: column * width, y: row * height, width, height }, size, gain);
    scaled.set(scale, pixels);
    return pixels;
  }

  private markSprite(mark: number, scale: number, size: Cell): Uint32Array {
    const pixels = this.marks.get(`${mark} ${scale}`) ?? this.drawMark(mark, size);
    this.marks.set(`${mark} ${scale}`, pixels);
    return pixels;
  }

  /** Returns the sprite for some kinds of cell, with a tint over them. */
  private drawMark(mark: number, size: Cell): Uint32Array {
    const { box, outline } = this.atlas;
    const context = contextOf(...box);
    const cell = new Path2D();
    for (let i = 0; i < outline.length; i += 2) cell.lineTo(outline[i], outline[i + 1]);
    for (const sign of signsOf(this.opened.signs, Math.floor(mark / tintCount))) {
      Object.assign(context, { fillStyle: sign.tint }).fill(cell);
      drawShapes(context, sign, [box[0] / 2, box[1] / 2], Math.min(...box));
    }
    const image = context.getImageData(0, 0, ...box);
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < pixels.length; i++) {
      const [x, y] = [(i % box[0]) + 0.5, Math.floor(i / box[0]) + 0.5];
      const [[red, green, blue], opacity] = tintAt(mark % tintCount, x / box[0], y / box[1]);
      if (opacity > 0 && this.inside(x, y)) pixels[i] = over(((255 * opacity) << 24) | (blue << 16) | (green << 8) | red, pixels[i]);
    }
    return shrink(image, { x: 0, y: 0, width: box[0], height: box[1] }, size, 1);
  }

  /** Draws a sprite for each cell whose key is not -1. The rectangle is that of the canvas, in the map's pixels at some scale. */
  stamp(context: CanvasRenderingContext2D, map: Grid, keys: Int32Array, sheet: Sheet, scale: number, rect: Rect): void {
    const isTiles = sheet === "tiles";
    const offset = isTiles ? this.atlas.offset : [0, 0];
    const [width, height] = (isTiles ? this.atlas.sprite : this.atlas.box).map((side) => Math.ceil(side * scale));
    const blend = isTiles ? over : stronger;
    const sprites = new Map<number, Uint32Array>();
    const world = { x: rect.x / scale, y: rect.y / scale, width: rect.width / scale, height: rect.height / scale };
    const [left, top, right, bottom] = this.within(world, map);
    let out: Uint32Array<ArrayBuffer> | undefined;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const key = keys[y * map.width + x];
        if (key < 0) continue;
        out ??= new Uint32Array(rect.width * rect.height);
        const pixels = sprites.get(key) ?? this[isTiles ? "tileSprite" : "markSprite"](key, scale, [width, height]);
        sprites.set(key, pixels);
        const px = Math.floor((this.along(0, x, y) + offset[0]) * scale) - rect.x;
        const py = Math.floor((this.along(1, x, y) + offset[1]) * scale) - rect.y;
        const across = Math.min(width, rect.width - px);
        for (let v = Math.max(0, -py); v < height && py + v < rect.height; v++) {
          for (let u = Math.max(0, -px), to = (py + v) * rect.width + px + u; u < across; u++, to++) {
            const pixel = pixels[v * width + u];
            if (pixel >>> 24) out[to] = pixel >>> 24 === 255 ? pixel : blend(pixel, out[to]);
          }
        }
      }
    }
    if (!out) return;
    const layer = contextOf(rect.width, rect.height);
    layer.putImageData(new ImageData(new Uint8ClampedArray(out.buffer), rect.width), 0, 0);
    context.drawImage(layer.canvas, 0, 0);
  }

  /** Returns the scale at which a whole map is about as wide as asked, and its rectangle in those pixels. */
  frame(map: Grid, width: number): [scale: number, Rect] {
    const whole = this.extent(map);
    const step = this.atlas.box[0];
    const cell = (step * width) / Math.max(whole.width, whole.height);
    const scale = Math.min(1, (cell < 1 ? cell : Math.ceil(cell)) / step);
    const [x, y, across, down] = [whole.x, whole.y, whole.width, whole.height].map((length) => Math.ceil(length * scale));
    return [scale, { x, y, width: across, height: down }];
  }

  swatch(tile: number): HTMLCanvasElement {
    const map = { name: "", width: 1, height: 1, tiles: [tile] };
    const [scale, rect] = this.frame(map, 64);
    const context = contextOf(rect.width, rect.height);
    this.stamp(context, map, this.looks(map), "tiles", scale, rect);
    context.canvas.style.background = this.opened.background;
    return Object.assign(context.canvas, { className: "swatch" });
  }
}
