import { parentPort } from "node:worker_threads";
import { serve } from "./serve.js";

parentPort?.on(
  "message",
  serve((line) => parentPort?.postMessage(line), setImmediate),
);
