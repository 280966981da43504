// The check's own physics, as WebAssembly.

import { type Cell, fromBase64 } from "../api";
import type { Course, Point } from "./routes";

export interface Arc {
  kind: "full" | "short" | "most";
  points: Point[];
}

export interface Status {
  feet: Point;
  fate: "running" | "won" | "dead" | "early";
  reached: number;
  done: boolean[];
  spare: number;
  holes: Cell[] | null;
  arcs: Arc[] | null;
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  reserve: (size: number) => number;
  load: () => number;
  begin: (start: number) => void;
  step: (buttons: number) => void;
  put: (x: number, y: number) => number;
  status: () => number;
  address: () => number;
}

/** Gives Go's runtime the little that it asks of a system: a clock, and no arguments or files. */
async function instantiate(): Promise<Exports> {
  const module = await WebAssembly.compileStreaming(fetch("body.wasm"));
  const memory = (): DataView => new DataView(exports.memory.buffer);
  const none = (count: number, size: number): number => {
    for (const at of [count, size]) memory().setUint32(at, 0, true);
    return 0;
  };
  const clock = (_id: number, _precision: bigint, at: number): number => {
    memory().setBigUint64(at, BigInt(Math.ceil(performance.now() * 1e6)), true);
    return 0;
  };
  const badFile = 8;
  const system: Record<string, WebAssembly.ImportValue> = {
    args_sizes_get: none,
    environ_sizes_get: none,
    clock_time_get: clock,
    fd_prestat_get: () => badFile,
  };
  for (const { name } of WebAssembly.Module.imports(module)) system[name] ??= () => 0;
  const exports = (await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system })).exports as unknown as Exports;
  exports._initialize();
  return exports;
}

/** The buttons, by the letters that a proof has for them, in the order of their bits. */
const buttonLetters = [..."LRUDJX"];

/** The player of a course. There is one, so a new course takes the place of the last. */
export class Body {
  private static only?: Body;

  private constructor(private readonly physics: Exports) {}

  static async ready(): Promise<Body> {
    Body.only ??= new Body(await instantiate());
    return Body.only;
  }

  load(course: Course): void {
    const text = fromBase64(course.level);
    const at = this.physics.reserve(text.length);
    new Uint8Array(this.physics.memory.buffer).set(text, at);
    if (!this.physics.load()) throw new Error("The page is older than the workshop. Reload it.");
  }

  begin(start: number): void {
    this.physics.begin(start);
  }

  /** Plays a frame with some buttons down, such as "RJ". */
  step(buttons: string): void {
    this.physics.step(buttonLetters.reduce((bits, letter, i) => bits | (Number(buttons.includes(letter)) << i), 0));
  }

  /** Stands the body in a cell, and reports whether it fits. */
  put(cell: Cell): boolean {
    return Boolean(this.physics.put(...cell));
  }

  status(): Status {
    const size = this.physics.status();
    const at = this.physics.address();
    return JSON.parse(new TextDecoder().decode(new Uint8Array(this.physics.memory.buffer, at, size)));
  }
}
