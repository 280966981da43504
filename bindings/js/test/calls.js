// For the benchmarks: makes the requests on its input through the package. It prints the microseconds
// of CPU time that they take, in all threads, but for the first few, whose number is its argument.

import { readFileSync } from "node:fs";
import { load } from "quarry-maps";

const quarry = await load();
const calls = readFileSync(0, "utf8")
  .trim()
  .split("\n")
  .map((line) => {
    const { call, ...request } = JSON.parse(line);
    return () => quarry.call(call, request);
  });
for (const call of calls.splice(0, Number(process.argv[2]))) call();
const start = process.cpuUsage();
for (const call of calls) call();
const { user, system } = process.cpuUsage(start);
console.log(user + system);
