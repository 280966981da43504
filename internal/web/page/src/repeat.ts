// The footer's second line: the command that repeats what is on screen, and the files that it names.

import { call, type Download, fromBase64, type Order } from "./api";
import { type Action, button, byId, fill, saveFile } from "./dom";
import { run, say } from "./status";
import { copyOf, project, session } from "./work";

/** Says where a file has to lie if it is to find the examples' art. */
function placeOf(name: string, forCommand: boolean): string {
  const { hasArt, art, format } = session.opened;
  if (!hasArt || !(name.endsWith(`.${format}`) || name.endsWith(".model"))) return "";
  if (art.length > 0) return ` It needs ${art.join(" and ")} beside it.`;
  const isOwn = session.work.set === "files";
  return forCommand && isOwn
    ? " Put it in the folder where you started the workshop."
    : " Put it beside your examples, where it finds their art.";
}

export function deliver(file: Download, forCommand = false): void {
  if (file.data !== null) saveFile(file.name, fromBase64(file.data));
  say(file.data === null ? `Saved ${file.name}.` : `Downloaded ${file.name}.${placeOf(file.name, forCommand)}`);
}

/** Downloads a map, or by its file's name a model, the legend or some art. */
export function exportFile(what: string, order: Partial<Order> & { forCommand?: boolean }): Promise<void> {
  return run("export", async (signal) => deliver(await call("export", { project: project(), ...order, what }, signal), order.forCommand));
}

/** Returns the file in a command that stands for the map on screen. It has one of the names that the server gives those. */
function mapFileIn(words: string[]): string | undefined {
  return words.findLast((word) => /^[^/]*(-copy|map-\d+|reroll-map)\.\w+$/.test(word));
}

/** Shows a command. Its files are those of this moment, whenever they are downloaded. */
export function repeat(command: string, asked: Partial<Order> = {}, replay = ""): void {
  const order = { project: project(), ...asked, map: asked.map && copyOf(asked.map), forCommand: true };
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
