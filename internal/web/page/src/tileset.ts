// Draws cells from an atlas. It copies pixels itself: a call to the canvas for each of 262,144 cells takes too long.

import { type Cell, fromBase64, type Grid, type Opened } from "./api";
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

export class Tileset extends Geometry {
  private readonly solid: boolean[];

  private constructor(
    readonly opened: Opened,
    private readonly image: ImageData,
    private readonly sprites = new Map<string, Map<number, Uint32Array>>(), // for each sheet and scale, by key
  ) {
    super(opened.atlas);
    this.solid = opened.tags.map((tags) => tags.includes("solid"));
  }

  /** Returns the tileset of a project. If that came without an image, it has the look of the earlier one. */
  static async of(opened: Opened, earlier?: Tileset): Promise<Tileset> {
    if (opened.image === null && earlier) return new Tileset(opened, earlier.image, earlier.sprites);
    const bitmap = await createImageBitmap(new Blob([fromBase64(opened.image ?? "")]));
    const context = contextOf(bitmap.width, bitmap.height);
    context.drawImage(bitmap, 0, 0);
    return new Tileset(opened, context.getImageData(0, 0, bitmap.width, bitmap.height));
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

  private tileSprite(look: number, size: Cell): Uint32Array {
    const { sprite, columns } = this.atlas;
    const part = { x: (look % columns) * sprite[0], y: Math.floor(look / columns) * sprite[1], width: sprite[0], height: sprite[1] };
    return shrink(this.image, part, size, size[0] < sprite[0] ? 2 : 1); // doubled, so that no seams show
  }

  /** Returns the sprite for some kinds of cell, with a tint over them. */
  private markSprite(mark: number, size: Cell): Uint32Array {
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
    const sprites = this.sprites.get(`${sheet} ${scale}`) ?? new Map<number, Uint32Array>();
    this.sprites.set(`${sheet} ${scale}`, sprites);
    const world = { x: rect.x / scale, y: rect.y / scale, width: rect.width / scale, height: rect.height / scale };
    const [left, top, right, bottom] = this.within(world, map);
    let out: Uint32Array<ArrayBuffer> | undefined;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const key = keys[y * map.width + x];
        if (key < 0) continue;
        out ??= new Uint32Array(rect.width * rect.height);
        const pixels = sprites.get(key) ?? (isTiles ? this.tileSprite(key, [width, height]) : this.markSprite(key, [width, height]));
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
