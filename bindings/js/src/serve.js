// The worker's half of remote.js. Its first message is the module, and each later one a request.

import { startEngine } from "./engine.js";

/** How long it works before it looks for new messages, such as one that cancels the work. */
const sliceMilliseconds = 20;

/**
 * Returns the function that handles the worker's messages.
 * @param {(line: string) => void} post
 * @param {(task: () => void) => void} later Runs a task after any messages that are waiting.
 * @returns {(message: string | WebAssembly.Module) => void}
 */
export function serve(post, later) {
  /** @type {import("./engine.js").Engine | undefined} */
  let engine;
  /** @type {string[]} */
  const requests = [];
  let working = false;

  function work() {
    if (!engine) return;
    for (const request of requests.splice(0)) engine.add(request);
    working = engine.work(sliceMilliseconds);
    if (working) later(work);
  }

  /** @param {WebAssembly.Module} module */
  async function start(module) {
    try {
      engine = await startEngine(module, post);
      work();
    } catch (error) {
      later(() => {
        throw error; // a browser tells the page only of errors outside promises
      });
    }
  }

  return (message) => {
    if (typeof message !== "string") {
      start(message);
      return;
    }
    requests.push(message);
    if (!working) work();
  };
}
