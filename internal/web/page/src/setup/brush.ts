// The meaning that a click gives, and the marks that it makes in the legend.

import type { Group, Mark, Survey } from "../api";
import { mark } from "../legend";
import { refresh, shownTab } from "../shell";
import { say } from "../status";
import { session } from "../work";
import { update } from "./stage";

/** The tags that a click can give, with the names of their signs and their keys. */
export const brushes: [tag: string, sign: string, key?: string][] = [
  ["solid", "solid", "S"],
  ["deadly", "deadly", "D"],
  ["start", "start", "A"],
  ["exit", "exit", "E"],
  ["goal", "goal", "G"],
  ["key", "key"],
  ["lock", "lock"],
  ["solidtop", "platform"],
  ["climbable", "ladder"],
  ["collectable", "collectable"],
  ["moving", "moving"],
];

export const brush = { tag: "solid", onlyLooking: false };

export function hasBrush(tags: string[], tag = brush.tag): boolean {
  const kills = tags.includes("hazard") && !tags.includes("solid") && !tags.includes("moving");
  return tags.some((own) => own.split(":")[0] === tag) || (tag === "deadly" && kills);
}

/** Waits for a change to how the examples are read, and shows what it has done. */
export async function apply(change: Promise<void>): Promise<void> {
  say("");
  await change.catch((error: Error) => say(error.message, true));
  if (shownTab() !== "setup") return;
  refresh();
  update();
}

/** Gives some tiles the brush's tag or, if the first has it, takes it from them. */
export function toggleTiles(tiles: number[]): Promise<void> {
  const { tag } = brush;
  const names = tiles.map((tile) => session.opened.names[tile]);
  const isOn = (): boolean => hasBrush(session.opened.tags[session.opened.names.indexOf(names[0])] ?? [], tag);
  return apply(mark(() => [{ tiles: names, tag, off: isOn() }]));
}

/** Does the same for a layer or a class of objects. */
export function toggleGroup(section: "key" | "object", { key, tags }: Pick<Group, "key" | "tags">): Promise<void> {
  const one: Mark = { [section]: key, tag: brush.tag, off: hasBrush(tags) };
  return apply(mark(() => [one]));
}

export function takeGuesses(guesses: Survey["guesses"]): Promise<void> {
  return apply(mark(() => guesses.map(({ section, key, tag, off }) => ({ [section === "objects" ? "object" : "key"]: key, tag, off }))));
}
