import { serve } from "./serve.js";

const { port1, port2 } = new MessageChannel();

/**
 * setTimeout would wait 4 ms between slices.
 * @param {() => void} task
 */
function later(task) {
  port1.onmessage = task;
  port2.postMessage(null);
}

const handle = serve((line) => postMessage(line), later);
addEventListener("message", (event) => handle(event.data));
