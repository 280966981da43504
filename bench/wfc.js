// Times attempts of the npm package wavefunctioncollapse, learning aside.
// Reads {rows, n, width, height, attempts} as JSON, where rows are strings, and
// prints {milliseconds, finished}: the median attempt, and how many succeeded.
"use strict";
const fs = require("node:fs");
const { OverlappingModel } = require("wavefunctioncollapse");

/** @type {{rows: string[], n: number, width: number, height: number, attempts: number}} */
const job = JSON.parse(fs.readFileSync(0, "utf8"));
const pixels = Uint8Array.from([...job.rows.join("")].flatMap((tile) => [tile.charCodeAt(0), 0, 0, 255]));
const model = new OverlappingModel(pixels, job.rows[0].length, job.rows.length, job.n, job.width, job.height, false, false, 1);

let state = 1;
/** @returns {number} a seeded number from 0 up to 1 */
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

/** @type {number[]} */
const times = [];
let finished = 0;
for (let i = 0; i < job.attempts; i++) {
  const start = performance.now();
  finished += Number(model.generate(random));
  times.push(performance.now() - start);
}
times.sort((a, b) => a - b);
console.log(JSON.stringify({ milliseconds: times[times.length >> 1], finished }));
