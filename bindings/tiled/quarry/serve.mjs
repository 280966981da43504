// Sends requests to `quarry serve`.

import { keepWaiting } from "./tell.mjs";

/** Tiled stands still while Quarry works, so the designer can stop it this often. */
const patienceMilliseconds = 10000;

let program = "quarry";

/**
 * Prefers a program in the extension's own folder to the one on the PATH.
 * @param {string} folder
 */
export function lookBeside(folder) {
  const path = FileInfo.joinPaths(folder, tiled.platform === "windows" ? "quarry.exe" : "quarry");
  if (File.exists(path)) {
    program = path;
  }
}

/**
 * Sends some requests to a new process, and returns their results. Its handles count from 1. The
 * first refusal is thrown as an error that has the protocol's `status`.
 * @param {object[]} requests
 * @returns {any[]}
 */
export function serve(requests) {
  const process = new Process();
  try {
    if (!process.start(program, ["serve"])) {
      throw new Error("The program quarry did not start. Put it on the PATH, or in the extension's folder, and restart Tiled.");
    }
    for (const request of requests) {
      process.writeLine(JSON.stringify(request));
    }
    process.closeWriteChannel();
    while (!process.waitForFinished(patienceMilliseconds)) {
      if (!keepWaiting()) {
        throw new Error("Stopped. The map is as it was.");
      }
    }
    const lines = process.readStdOut().split("\n").slice(0, -1);
    if (lines.length < requests.length) {
      throw new Error(`The program quarry ended without an answer. ${process.readStdErr()}`);
    }
    return lines.map(resultOf);
  } finally {
    process.kill(); // It is not closed: Tiled 1.8 closes it again as garbage, and throws that error in whatever runs then.
  }
}

/** @param {string} line */
function resultOf(line) {
  const answer = JSON.parse(line);
  if (answer.error) {
    throw Object.assign(new Error(answer.error.message), { status: answer.error.status });
  }
  return answer.result;
}
