// The art of a map that an atlas cannot hold: objects, backdrops and LDtk's auto-layers. The server works it out.

import { call, fromBase64, type Grid, type MapArt, Refusal, type Sprite } from "./api";
import type { Rect } from "./geometry";
import type { Tileset } from "./tileset";
import { copyOf, filesOf, objectsOf, session } from "./work";

/** The sprites of a map, with the tiles and objects that it had. */
export interface Art extends Omit<MapArt, "images"> {
  tiles: number[];
  objects: string;
}

const images = new Map<string, ImageBitmap>(); // by their pixels, so they serve any set

/** Returns a map's art. It has none if the map no longer fits the examples. */
export async function artOf(tileset: Tileset, shown: Grid, signal: AbortSignal): Promise<Art> {
  const map = copyOf(shown);
  const request = {
    project: { ...filesOf(session.work), names: tileset.opened.names },
    map,
    cell: tileset.atlas.box[0],
    have: [...images.keys()],
  };
  const { images: more, ...sprites } = await call("art", request, signal).catch((error: Error): MapArt => {
    if (!(error instanceof Refusal)) throw error;
    return { under: [], over: [], whole: false, images: {} };
  });
  await Promise.all(Object.entries(more).map(async ([id, data]) => images.set(id, await createImageBitmap(new Blob([fromBase64(data)])))));
  return { ...sprites, tiles: map.tiles, objects: objectsOf(map) };
}

/** Draws the sprites that reach into a rectangle, which is in the canvas's pixels. */
export function drawSprites(context: CanvasRenderingContext2D, sprites: Sprite[], scale: number, rect: Rect): void {
  for (const { image, box, opacity } of sprites) {
    const left = Math.floor(box[0] * scale) - rect.x;
    const top = Math.floor(box[1] * scale) - rect.y;
    const width = Math.max(1, Math.floor((box[0] + box[2]) * scale) - rect.x - left);
    const height = Math.max(1, Math.floor((box[1] + box[3]) * scale) - rect.y - top);
    if (left >= rect.width || top >= rect.height || left + width <= 0 || top + height <= 0) continue;
    const bitmap = images.get(image) as ImageBitmap;
    context.globalAlpha = Math.min(1, Math.max(0, opacity));
    context.imageSmoothingEnabled = width < bitmap.width;
    context.drawImage(bitmap, left, top, width, height);
  }
  context.globalAlpha = 1;
}
