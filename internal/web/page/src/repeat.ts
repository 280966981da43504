// The footer's second line: the command that repeats what is on screen, and the files that it names.

import { call, type Download, fromBase64, type Order } from "./api";
import { type Action, button, byId, fill, saveFile } from "./dom";
import { run, say } from "./status";
import { project, session } from "./work";

export function deliver(file: Download): void {
  if (file.data !== null) saveFile(file.name, fromBase64(file.data));
  const art = session.opened.hasArt && !file.name.endsWith("legend.json") ? " Put it beside your examples, where it finds their art." : "";
  say(file.data === null ? `Saved ${file.name}.` : `Downloaded ${file.name}.${art}`);
}

/** Downloads a map, its "pins", or a model or the legend by its file's name. */
export function exportFile(what: string, order: Partial<Order>): Promise<void> {
  return run("export", async (signal) => deliver(await call("export", { project: project(), ...order, what }, signal)));
}

export function repeat(command: string, order: Partial<Order> = {}, replay = ""): void {
  const format = session.opened.format;
  const name = order.map?.name || "map";
  const files: Record<string, () => unknown> = {
    "workshop.model": () => exportFile("workshop.model", order),
    "paper.model": () => exportFile("paper.model", order),
    "workshop-legend.json": () => exportFile("workshop-legend.json", order),
    "replay.json": () => saveFile("replay.json", replay),
    [`pins.${format}`]: () => exportFile("pins", order),
    [`${name.endsWith(`.${format}`) ? `${name.slice(0, -format.length - 1)}-copy` : name}.${format}`]: () => exportFile("map", order),
  };
  const copy: Action = { label: "Copy", run: () => run("copy", () => navigator.clipboard.writeText(command).then(() => say("Copied."))) };
  const named = Object.keys(files).filter((file) => command.includes(` ${file}`) || command.includes(` '${file}'`));
  byId("repeat").hidden = command === "";
  byId("command").textContent = command;
  fill(byId("files"), ...named.map((name) => button({ label: `↓ ${name}`, run: files[name] })), button(copy));
}
