// Runs every file of tests in this one process. To run one file, use node --test test/NAME.test.js.

import { readdirSync } from "node:fs";

const names = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".test.js"));
for (const name of names) await import(`./${name}`);
