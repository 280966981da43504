// The check's own physics, as WebAssembly.

import { fromBase64 } from "../api";
import type { Level } from "./routes";

export const Fate = { Running: 0, Won: 1, Dead: 2 };

interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  reserve: (count: number) => number;
  begin: (width: number, skyGoal: number, jumpHeight: number, jumpGap: number, x: number, y: number) => void;
  advance: (run: number, climb: number, jump: number) => number;
  place: (axis: number) => number;
}

export type Body = Pick<Exports, "advance" | "place">;

let loaded: Exports | undefined;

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

/** Returns a body that stands where a level's proof begins. */
export async function bodyIn(level: Level, width: number): Promise<Body> {
  loaded ??= await instantiate();
  const cells = fromBase64(level.cells);
  const at = loaded.reserve(cells.length);
  new Uint8Array(loaded.memory.buffer).set(cells, at);
  loaded.begin(width, level.skyGoal, ...level.jump, ...level.verdict.path[0]);
  return loaded;
}
