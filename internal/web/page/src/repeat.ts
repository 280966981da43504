// The footer's second line: the command that repeats what is on screen, and the files that it names.

import { call, type Download, fromBase64, type Order } from "./api";
import { type Action, button, byId, fill, saveFile } from "./dom";
import { run, say } from "./status";
import { copyOf, project, session } from "./work";

export function deliver(file: Download): void {
  if (file.data !== null) saveFile(file.name, fromBase64(file.data));
  const { hasArt, art, format } = session.opened;
  const where = art.length > 0 ? ` It needs ${art.join(" and ")} beside it.` : " Put it beside your examples, where it finds their art.";
  const needsArt = hasArt && (file.name.endsWith(`.${format}`) || file.name.endsWith(".model"));
  say(file.data === null ? `Saved ${file.name}.` : `Downloaded ${file.name}.${needsArt ? where : ""}`);
}

/** Downloads a map, or by its file's name a model, the legend or some art. */
export function exportFile(what: string, order: Partial<Order>): Promise<void> {
  return run("export", async (signal) => deliver(await call("export", { project: project(), ...order, what }, signal)));
}

/** Returns the file in a command that stands for the map on screen. It has one of the names that the server gives those. */
function mapFileIn(words: string[]): string | undefined {
  return words.findLast((word) => /^[^/]*(-copy|map-\d+|reroll-map)\.\w+$/.test(word));
}

/** Shows a command. Its files are those of this moment, whenever they are downloaded. */
export function repeat(command: string, asked: Partial<Order> = {}, replay = ""): void {
  const order = { project: project(), ...asked, map: asked.map && copyOf(asked.map) };
  const words = (command.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^'|'$/g, ""));
  const files = new Map<string, () => unknown>();
  for (const name of ["workshop.model", "paper.model", "workshop-legend.json"]) {
    if (words.includes(name)) files.set(name, () => exportFile(name, order));
  }
  const mapFile = order.map && mapFileIn(words);
  if (mapFile) files.set(mapFile, () => exportFile("map", order));
  for (const name of files.size > 0 ? session.opened.art : []) files.set(name, () => exportFile(name, order));
  if (words.includes("replay.json")) files.set("replay.json", () => saveFile("replay.json", replay));
  const copy: Action = { label: "Copy", run: () => run("copy", () => navigator.clipboard.writeText(command).then(() => say("Copied."))) };
  byId("repeat").hidden = command === "";
  byId("command").textContent = command;
  fill(byId("files"), ...[...files].map(([name, run]) => button({ label: `↓ ${name}`, run })), button(copy));
}
