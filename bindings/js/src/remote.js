// Quarry in a worker, as the caller's thread sees it. The worker's half is serve.js.

import { quarryObject } from "./objects.js";
import { encodeRequest, resultOf } from "./wire.js";

/**
 * What is needed of a worker, in Node or in a browser.
 * @typedef {object} Thread
 * @property {(message: string | WebAssembly.Module) => void} post
 * @property {(onLine: (line: string) => void, onError: (error: Error) => void) => void} listen
 * @property {(busy: boolean) => void} keepAlive Says whether the program must wait for the worker before it ends.
 * @property {() => void} stop
 */

/** @typedef {import("./protocol.js").Answer} Answer */

const interrupted = 130;

/**
 * @param {WebAssembly.Module} module
 * @param {Thread} thread
 * @returns {Promise<import("./types.js").AsyncQuarry>}
 */
export async function startRemote(module, thread) {
  /** @type {Map<unknown, {resolve: (answer: Answer) => void, reject: (error: Error) => void, onProgress?: Function}>} */
  const waiting = new Map();
  let lastID = 0;
  /** @type {Error | undefined} */
  let stopped;

  /** @param {Error} error */
  function stop(error) {
    stopped ??= error;
    thread.stop();
    for (const { reject } of waiting.values()) reject(stopped);
  }

  /** @param {string} line */
  function receive(line) {
    /** @type {Answer} */
    const answer = JSON.parse(line);
    const caller = waiting.get(answer.id);
    if (answer.progress) caller?.onProgress?.(answer.progress);
    else caller?.resolve(answer);
  }

  /** @type {import("./objects.js").Send} */
  async function send(head, request = {}, { signal, onProgress } = {}) {
    if (stopped) throw stopped;
    signal?.throwIfAborted();
    const id = ++lastID;
    const cancel = () => thread.post(`{"call":"cancel","target":${id}}`);
    thread.post(encodeRequest(`"id":${id},${head}${onProgress ? ',"progress":true' : ""}`, request));
    thread.keepAlive(true);
    signal?.addEventListener("abort", cancel);
    try {
      /** @type {Answer} */
      const answer = await new Promise((resolve, reject) => waiting.set(id, { resolve, reject, onProgress }));
      if (answer.error?.status === interrupted) signal?.throwIfAborted();
      return resultOf(answer, request);
    } finally {
      signal?.removeEventListener("abort", cancel);
      waiting.delete(id);
      thread.keepAlive(waiting.size > 0);
    }
  }

  thread.listen(receive, stop);
  thread.post(module);
  const quarry = quarryObject(send);
  quarry.close = () => stop(new Error("Quarry's worker has been closed"));
  await quarry.version();
  return quarry;
}
