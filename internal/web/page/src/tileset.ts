// Draws maps from an atlas. It copies pixels itself: a call to the canvas for each of 262,144 cells takes too long.

import { fromBase64, type Grid, type Opened } from "./api";
import { Geometry, type Rect } from "./geometry";
import { tintAt, tintCount } from "./tints";

function canvasOf(image: ImageData): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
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

export class Tileset extends Geometry {
  private readonly sprites = new Map<number, Uint32Array[]>(); // for each scale, by key
  private readonly solid: boolean[];

  private constructor(
    readonly opened: Opened,
    private readonly image: ImageData,
  ) {
    super(opened.atlas);
    this.solid = opened.tags.map((tags) => tags.includes("solid"));
  }

  static async of(opened: Opened): Promise<Tileset> {
    const bitmap = await createImageBitmap(new Blob([fromBase64(opened.image)]));
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.drawImage(bitmap, 0, 0);
    return new Tileset(opened, context.getImageData(0, 0, bitmap.width, bitmap.height));
  }

  /** Returns, for each cell, a number that says how it looks. */
  keys(map: Grid, tints?: Uint8Array): Int32Array {
    const { looks } = this.atlas;
    const faces = looks > 1 && this.opened.grid.startsWith("square");
    const toward = this.opened.side ? -map.width : map.width;
    const keys = new Int32Array(map.tiles.length);
    for (let i = 0; i < keys.length; i++) {
      const tile = map.tiles[i];
      const exposed = faces && this.solid[tile] && i + toward >= 0 && i + toward < keys.length && !this.solid[map.tiles[i + toward]];
      keys[i] = (tile * looks + Number(exposed)) * tintCount + (tints ? tints[i] : 0);
    }
    return keys;
  }

  /** Returns a sprite in some size. Each pixel is the mean of those that it covers. */
  private sprite(key: number, width: number, height: number): Uint32Array {
    const { sprite, columns, offset, box } = this.atlas;
    const { data, width: stride } = this.image;
    const [look, tint] = [Math.floor(key / tintCount), key % tintCount];
    const corner = Math.floor(look / columns) * sprite[1] * stride + (look % columns) * sprite[0];
    const sums = new Float64Array(5 * width * height);
    for (let y = 0; y < sprite[1]; y++) {
      for (let x = 0; x < sprite[0]; x++) {
        const from = 4 * (corner + y * stride + x);
        const to = 5 * (Math.floor((y * height) / sprite[1]) * width + Math.floor((x * width) / sprite[0]));
        const [u, v] = [x + offset[0] + 0.5, y + offset[1] + 0.5];
        const [color, strength] = tint ? tintAt(tint, u / box[0], v / box[1]) : [[0, 0, 0], 0];
        const cover = strength && strength * (this.opened.hasArt ? Number(this.inside(u, v)) : data[from + 3] / 255);
        const shows = (data[from + 3] / 255) * (1 - cover);
        for (let c = 0; c < 3; c++) sums[to + c] += data[from + c] * shows + color[c] * cover;
        sums[to + 3] += shows + cover;
        sums[to + 4]++;
      }
    }
    const bytes = new Uint8ClampedArray(4 * width * height).map((_, i) => {
      const at = 5 * (i >> 2);
      return i % 4 < 3 ? sums[at + (i % 4)] / sums[at + 3] : (510 * sums[at + 3]) / sums[at + 4]; // doubled, so that no seams show
    });
    return new Uint32Array(bytes.buffer);
  }

  /** Draws a map at a scale of up to 1. The rectangle is in the result's pixels. */
  raster(map: Grid, keys: Int32Array, scale: number, rect: Rect): HTMLCanvasElement {
    const image = new ImageData(rect.width, rect.height);
    const out = new Uint32Array(image.data.buffer);
    const { offset, sprite } = this.atlas;
    const [width, height] = sprite.map((side) => Math.ceil(side * scale));
    const sprites = this.sprites.get(scale) ?? [];
    this.sprites.set(scale, sprites);
    const world = { x: rect.x / scale, y: rect.y / scale, width: rect.width / scale, height: rect.height / scale };
    const [left, top, right, bottom] = this.within(world, map);
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const key = keys[y * map.width + x];
        sprites[key] ??= this.sprite(key, width, height);
        const pixels = sprites[key];
        const px = Math.floor((this.along(0, x, y) + offset[0]) * scale) - rect.x;
        const py = Math.floor((this.along(1, x, y) + offset[1]) * scale) - rect.y;
        const across = Math.min(width, rect.width - px);
        for (let v = Math.max(0, -py); v < height && py + v < rect.height; v++) {
          for (let u = Math.max(0, -px), to = (py + v) * rect.width + px + u; u < across; u++, to++) {
            const pixel = pixels[v * width + u];
            if (pixel >>> 24) out[to] = pixel >>> 24 === 255 ? pixel : over(pixel, out[to]);
          }
        }
      }
    }
    return canvasOf(image);
  }

  /** Draws a whole map about as wide as asked, with the canvas then set to the atlas's pixels. */
  picture(map: Grid, width: number): HTMLCanvasElement {
    const whole = this.extent(map);
    const step = this.atlas.box[0];
    const cell = (step * width) / Math.max(whole.width, whole.height);
    const scale = Math.min(1, (cell < 1 ? cell : Math.ceil(cell)) / step);
    const [x, y, across, down] = [whole.x, whole.y, whole.width, whole.height].map((length) => Math.ceil(length * scale));
    const canvas = this.raster(map, this.keys(map), scale, { x, y, width: across, height: down });
    canvas.getContext("2d")?.setTransform(scale, 0, 0, scale, -x, -y);
    return canvas;
  }

  swatch(tile: number): HTMLCanvasElement {
    const canvas = this.picture({ name: "", width: 1, height: 1, tiles: [tile] }, 64);
    canvas.className = "swatch";
    return canvas;
  }
}
