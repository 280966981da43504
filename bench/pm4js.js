// Loads a PNML file in pm4js and fires it until it is dead, again and again for at least
// some firings. Prints the names of the places marked by the first run, as JSON, and then
// the firings a second.
const fs = require("node:fs");
require("pm4js");

const [file, least] = process.argv.slice(2);
const { im } = globalThis.PnmlImporter.apply(fs.readFileSync(file, "utf8"));
const began = performance.now();
let firings = 0;
for (let run = 0; run === 0 || firings < Number(least); run++) {
  let marking = im;
  for (let enabled; (enabled = marking.getEnabledTransitions()).length > 0; firings++) {
    marking = marking.execute(enabled[firings % enabled.length]);
  }
  if (run === 0) {
    const marked = Object.keys(marking.tokens).filter((place) => marking.tokens[place] > 0);
    console.log(JSON.stringify(marked.map((place) => marking.net.places[place].name)));
  }
}
console.log((1000 * firings) / (performance.now() - began));
