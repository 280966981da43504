// The canvas on which a map is panned, zoomed and clicked. It keeps the map as chunks of
// pixels, so that a frame costs the same however many cells it shows.

import type { Cell, Grid } from "./api";
import { artOf } from "./art";
import { type Action, el, row } from "./dom";
import { Layers } from "./layers";
import { Pen } from "./pen";
import { run } from "./status";
import type { Tileset } from "./tileset";
import { colors } from "./tints";

/** What a drag with the main button does, where it is not to pan. */
export interface Gesture {
  press: (cell: Cell) => void;
  drag?: (cell: Cell) => void;
  release?: () => void;
}

const chunkSide = 256;
const mostChunks = 400;

class Viewport {
  private readonly canvas = el("canvas") as HTMLCanvasElement;
  private readonly readout = el("span.readout");
  readonly actions: Action[] = [
    { label: "Zoom out", key: "-", run: () => this.zoomBy(1 / 1.5) },
    { label: "Zoom in", key: "+", run: () => this.zoomBy(1.5) },
    { label: "Fit", key: "F", run: () => this.fit() },
  ];
  readonly element = el("div.stage", this.canvas, el("div.corner", this.readout, row(...this.actions)));
  overlay: (pen: Pen) => void = () => {};
  gesture: Gesture | null = null;
  meaning = false; // whether the next map that is shown gets the overlay of what its cells mean
  center: Cell = [0, 0];
  zoom = 1;
  origin: Cell = [0, 0]; // the first cell's place in a larger world, for the readout

  private shown?: Layers;
  private readonly chunks = new Map<string, HTMLCanvasElement>();
  private chunkScale = 0;
  private fitted = true;
  private hover: Cell | null = null;
  private held: "pan" | "gesture" | null = null;
  private last: Cell = [0, 0]; // the point that the pointer was over
  private due = false;
  private fetching = false;

  constructor() {
    new ResizeObserver(() => (this.fitted ? this.fit() : this.redraw())).observe(this.canvas);
    this.canvas.oncontextmenu = (event) => event.preventDefault();
    this.canvas.onpointerdown = (event) => this.press(event);
    this.canvas.onpointermove = (event) => this.move(event);
    this.canvas.onpointerleave = () => {
      [this.hover, this.readout.textContent] = [null, ""];
      this.redraw();
    };
    this.canvas.onlostpointercapture = () => {
      this.letGo();
      this.held = null;
    };
    const wheel = (event: WheelEvent): void => {
      event.preventDefault();
      this.zoomBy(2 ** (-event.deltaY / (event.deltaMode ? 12 : 400)), this.pointOf(event));
    };
    this.canvas.addEventListener("wheel", wheel, { passive: false });
  }

  show(tileset: Tileset, map: Grid, tints?: Uint8Array): void {
    const before = this.shown;
    const sameSize = before?.map.width === map.width && before.map.height === map.height;
    const sameLook = sameSize && before.tileset.opened.look === tileset.opened.look;
    const art = sameLook && before.map.name === map.name ? before.art : undefined;
    this.shown = new Layers(tileset, map, { tints, meaning: this.meaning, art });
    if (sameLook && art === before.art) this.forgetChanges(before);
    else this.chunks.clear();
    if (!sameSize || (this.fitted && !sameLook)) this.fit();
    if (!this.fetching && this.shown.lacksArt()) run("art", (signal) => this.fetchArt(signal));
    this.redraw();
  }

  /** Asks for the art of what is shown, until that has stopped changing. Without it the atlas has to do. */
  private async fetchArt(signal: AbortSignal): Promise<void> {
    this.fetching = true;
    try {
      for (let asked = this.shown; asked?.lacksArt(); asked = this.shown) {
        const art = await artOf(asked.tileset, asked.map, signal);
        const { tileset, map } = this.shown as Layers;
        if (tileset.opened.look !== asked.tileset.opened.look || map.name !== asked.map.name || map.tiles.length !== art.tiles.length)
          continue;
        if (this.shown?.setArt(art)) this.chunks.clear();
        this.redraw();
      }
    } finally {
      this.fetching = false;
    }
  }

  isHeld(): boolean {
    return this.held === "gesture";
  }

  /** Ends the gesture that is under way, as if the button had been released. */
  letGo(): void {
    if (this.held !== "gesture") return;
    this.held = null;
    this.gesture?.release?.();
  }

  private forgetChanges(before: Layers): void {
    if (!this.shown) return;
    const { tileset, map, looks, marks } = this.shown;
    let [left, top, right, bottom] = [map.width, map.height, -1, -1];
    for (let i = 0; i < looks.length; i++) {
      if (looks[i] === before.looks[i] && marks[i] === before.marks[i]) continue;
      bottom = Math.floor(i / map.width);
      top = Math.min(top, bottom);
      left = Math.min(left, i % map.width);
      right = Math.max(right, i % map.width);
    }
    if (right < 0) return;
    const { x, y, width, height } = tileset.bounds(left, top, right, bottom);
    const margin = 1 / this.chunkScale;
    for (const [column, line] of this.chunksOf(x - margin, y - margin, x + width + margin, y + height + margin))
      this.chunks.delete(`${column},${line}`);
  }

  private *chunksOf(left: number, top: number, right: number, bottom: number): Generator<Cell> {
    const size = chunkSide / this.chunkScale;
    for (let y = Math.floor(top / size); y * size < bottom; y++) for (let x = Math.floor(left / size); x * size < right; x++) yield [x, y];
  }

  fit(): void {
    if (!this.shown) return;
    const { x, y, width, height } = this.shown.tileset.extent(this.shown.map);
    const zoom = Math.min(
      80 / this.shown.tileset.atlas.box[0],
      (this.canvas.clientWidth - 32) / width,
      (this.canvas.clientHeight - 96) / height,
    );
    this.look([x + width / 2, y + height / 2], zoom);
    this.fitted = true;
  }

  /** Puts a point of the map in the middle. */
  look(center: Cell, zoom: number): void {
    Object.assign(this, { center, zoom: Math.min(8, Math.max(1 / 256, zoom)), fitted: false });
    this.redraw();
  }

  /** Pans so that a point is near the middle, but not past the map's edges. It leaves the zoom alone, and a map that is fitted. */
  follow(point: Cell): void {
    if (!this.shown || this.fitted) return;
    const { x, y, width, height } = this.shown.tileset.extent(this.shown.map);
    const along = (axis: number, start: number, length: number, seen: number): number => {
      const half = seen / this.zoom / 2;
      const near = Math.min(point[axis] + half / 5, Math.max(point[axis] - half / 5, this.center[axis]));
      return length < 2 * half ? start + length / 2 : Math.min(start + length - half, Math.max(start + half, near));
    };
    this.look([along(0, x, width, this.canvas.clientWidth), along(1, y, height, this.canvas.clientHeight)], this.zoom);
  }

  /** Moves what is shown by some pixels without moving the view of it, even in the middle of a drag. */
  shift([x, y]: Cell): void {
    this.last = [this.last[0] + x, this.last[1] + y];
    this.look([this.center[0] + x, this.center[1] + y], this.zoom);
  }

  private zoomBy(factor: number, [x, y]: Cell = this.center): void {
    const zoom = Math.min(8, Math.max(1 / 256, this.zoom * factor));
    this.look([x + ((this.center[0] - x) * this.zoom) / zoom, y + ((this.center[1] - y) * this.zoom) / zoom], zoom);
  }

  private pointOf(event: MouseEvent): Cell {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    return [this.center[0] + (event.clientX - x - width / 2) / this.zoom, this.center[1] + (event.clientY - y - height / 2) / this.zoom];
  }

  private press(event: PointerEvent): void {
    this.last = this.pointOf(event);
    const cell = this.shown?.tileset.cellAt(this.last, this.shown.map);
    this.canvas.setPointerCapture(event.pointerId);
    this.held = cell && this.gesture && event.button === 0 && !event.altKey ? "gesture" : "pan";
    if (cell && this.held === "gesture") this.gesture?.press(cell);
  }

  private move(event: PointerEvent): void {
    if (!this.shown) return;
    const { tileset, map } = this.shown;
    const [[x, y], [fromX, fromY]] = [this.pointOf(event), this.last];
    if (this.held === "pan" || (this.held && !this.gesture?.drag)) {
      this.look([this.center[0] + fromX - x, this.center[1] + fromY - y], this.zoom);
      return;
    }
    const steps = this.held ? Math.ceil((4 * Math.hypot(x - fromX, y - fromY)) / Math.min(...tileset.atlas.box)) : 1;
    for (let step = 1; step <= steps; step++) {
      const cell = tileset.cellAt([fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps], map);
      if (String(cell) === String(this.hover)) continue;
      this.hover = cell;
      this.readout.textContent = cell ? String([cell[0] + this.origin[0], cell[1] + this.origin[1]]) : "";
      if (cell && this.held) this.gesture?.drag?.(cell);
      this.redraw();
    }
    this.last = [x, y];
  }

  redraw(): void {
    if (!this.due) requestAnimationFrame(() => this.draw());
    this.due = true;
  }

  private draw(): void {
    this.due = false;
    const { canvas, center, shown } = this;
    const context = canvas.getContext("2d");
    if (!shown || !context || !canvas.isConnected) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const zoom = this.zoom * devicePixelRatio;
    const [left, top] = [center[0] - width / 2 / zoom, center[1] - height / 2 / zoom];
    context.reset();
    this.drawChunks(context, left, top, zoom);
    context.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
    const pen = new Pen(context, shown.tileset);
    shown.drawThings(pen);
    this.overlay(pen);
    if (this.hover && this.gesture) pen.ring(this.hover, colors.ink);
  }

  private drawChunks(context: CanvasRenderingContext2D, left: number, top: number, zoom: number): void {
    if (!this.shown) return;
    const { tileset, map } = this.shown;
    const scale = Math.min(1, 2 ** Math.ceil(Math.log2(zoom) - 0.2));
    if (scale !== this.chunkScale || this.chunks.size > mostChunks) this.chunks.clear();
    this.chunkScale = scale;
    context.imageSmoothingEnabled = zoom < 1.5 * scale || !tileset.opened.hasArt;
    const { x, y, width, height } = tileset.extent(map);
    const [right, bottom] = [Math.min(x + width, left + this.canvas.width / zoom), Math.min(y + height, top + this.canvas.height / zoom)];
    const edge = (chunk: number, from: number): number => Math.round(((chunk * chunkSide) / scale - from) * zoom);
    for (const [column, line] of this.chunksOf(Math.max(x, left), Math.max(y, top), right, bottom)) {
      const rect = { x: column * chunkSide, y: line * chunkSide, width: chunkSide, height: chunkSide };
      const chunk = this.chunks.get(`${column},${line}`) ?? this.shown.raster(scale, rect);
      this.chunks.set(`${column},${line}`, chunk);
      const [x, y] = [edge(column, left), edge(line, top)];
      context.drawImage(chunk, x, y, edge(column + 1, left) - x, edge(line + 1, top) - y);
    }
  }
}

export const viewport = new Viewport();
