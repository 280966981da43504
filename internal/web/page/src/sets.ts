// Choosing the examples, and following their files.

import { call, toBase64 } from "./api";
import { type Child, choice, pickFiles, row } from "./dom";
import { go, refresh } from "./shell";
import { busy, run, say } from "./status";
import { keep, load } from "./store";
import { openSet, reopen, session } from "./work";

const titles: Record<string, string> = {
  files: "Your files",
  dungeon: "Dungeon",
  meadow: "Meadow, from the side",
  island: "Island, on hexes",
  arena: "Arena, for a chase",
};
let served: string[] = [];
let uploaded: [id: string, title: string][] = [];

export function switchTo(set: string, afresh = false): Promise<void> {
  return run("open", async (signal) => {
    await openSet(set, signal, afresh).catch((error: Error) => {
      if (!signal.aborted) refresh(); // so that the choice names the set that is still open
      throw error;
    });
    go();
  });
}

export function openFiles(files: File[]): Promise<void> {
  return run("upload", async (signal) => {
    const named = Object.fromEntries(
      await Promise.all(files.map(async (file) => [file.name, toBase64(new Uint8Array(await file.arrayBuffer()))])),
    );
    const id = await call("upload", named, signal);
    uploaded = [...uploaded.filter(([other]) => other !== id), [id, files.map(({ name }) => name).join(", ")]];
    keep(`files ${id}`, named);
    keep("uploaded", uploaded);
    await switchTo(id);
  });
}

export function setControls(): Child[] {
  const options = [...served.map((id): [string, string] => [id, titles[id]]), ...uploaded];
  const discard = (): unknown =>
    confirm("Discard all that you have painted, clicked and locked in these examples?") && switchTo(session.work.set, true);
  return [
    choice("Learn from", options, session.work.set, (set) => switchTo(set)),
    row({ label: "Open files…", run: () => pickFiles(true, openFiles) }, { label: "Start over", run: discard }),
  ];
}

const followEvery = 700; // ms

/** Opens the user's files again whenever they are saved. */
async function follow(told: string): Promise<void> {
  const list = session.work.set === "files" ? await call("sets", {}).catch(() => null) : null;
  if (list && list.home !== session.home) return location.reload(); // another workshop has taken this address
  if (list?.error && list.error !== told) say(list.error, true);
  if (list?.stamp && session.work.set === "files" && list.stamp !== session.opened.stamp && !busy("open")) {
    await run("open", async (signal) => {
      await reopen(signal);
      go();
    });
  } else if (told && !list?.error) say("");
  setTimeout(() => follow(list?.error ?? ""), followEvery);
}

/** Opens the set that was last used here, or else the first that can be opened. */
export async function openFirst(signal: AbortSignal): Promise<string> {
  const list = await call("sets", {}, signal);
  [served, uploaded, session.home] = [list.ids, (await load<typeof uploaded>("uploaded")) ?? [], list.home];
  let fault = "";
  for (const set of [(await load<string>(`last ${list.home}`)) ?? served[0], ...served]) {
    await openSet(set, signal).catch((error: Error) => {
      fault ||= error.message;
    });
    if (session.work) break;
  }
  if (!session.work) throw new Error(fault);
  setTimeout(() => follow(""), followEvery);
  return fault;
}
