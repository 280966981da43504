import type { AsyncQuarry, Cell, Failure, Quarry } from "./protocol.js";

export type * from "./protocol.js";

export interface LoadOptions {
  /** The module, or where it is: an address in a browser, and a path in Node. By default it is the package's own quarry.wasm. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
}

export interface WorkerOptions extends LoadOptions {
  /** The address of the worker's script, for a bundler that does not find it by itself. */
  worker?: string | URL;
}

/** Starts Quarry on this thread. Its calls return their results directly. */
export function load(options?: LoadOptions): Promise<Quarry>;

/** Starts Quarry in a worker. Its calls return promises, are done in their order, and can tell their progress and be cancelled. */
export function startWorker(options?: WorkerOptions): Promise<AsyncQuarry>;

/** A request that Quarry refused, or could not meet. */
export class QuarryError extends Error {
  constructor(failure: Failure);
  /** 1 for a request that is proven impossible, 2 for bad input, and 3 if a limit or a budget ran out. */
  status: number;
  file?: string;
  line?: number;
  /** The cells that make a request impossible. */
  cells?: Cell[];
}
