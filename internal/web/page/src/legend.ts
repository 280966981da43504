// Changes to the legend, which are kept as work until they are saved.

import { call, type Legend, type Mark } from "./api";
import type { Action } from "./dom";
import { type Reading, reopen } from "./opening";
import { deliver } from "./repeat";
import { refresh } from "./shell";
import { run } from "./status";
import { filesOf, session } from "./work";

let queue: Promise<unknown> = Promise.resolve();
let asked = 0;
let past: { set: string; legend: Legend }[] = []; // for undo

/** Makes a change after those that were asked for earlier. It rejects with the server's message. */
export function changeReading(change: (signal: AbortSignal) => Promise<Reading> | Reading): Promise<void> {
  const { set } = session.work;
  const earlier = queue;
  return new Promise((resolve, reject) => {
    queue = run(`reading ${asked++}`, async (signal) => {
      await earlier;
      try {
        if (session.work.set === set) await reopen(signal, await change(signal));
        resolve();
      } catch (error) {
        reject(signal.aborted ? new Error("Cancelled.") : error);
      }
    });
  });
}

function changeTo(next: (signal: AbortSignal) => Promise<Legend> | Legend): Promise<void> {
  let before: Legend;
  return changeReading(async (signal) => {
    before = session.work.legend;
    return { legend: await next(signal) };
  }).then(() => {
    past.push({ set: session.work.set, legend: before });
  });
}

/** Replaces some settings of the legend, such as its movement. A null removes one. */
export function changeLegend(settings: Legend): Promise<void> {
  return changeTo(() => ({ ...session.work.legend, ...settings }));
}

/** Makes marks. They are worked out when their turn comes, so that a second click takes back the first. */
export function mark(marks: () => Mark[]): Promise<void> {
  return changeTo((signal) => call("mark", { project: filesOf(session.work), marks: marks() }, signal));
}

export function undoLegend(): Promise<void> {
  return changeReading(() => {
    past = past.filter(({ set }) => set === session.work.set);
    return { legend: past.pop()?.legend ?? session.work.legend };
  });
}

export function discardLegend(): Promise<void> {
  return changeTo(() => ({}));
}

export function isUnsaved(): boolean {
  return Object.keys(session.work.legend).length > 0;
}

async function saveAndFollow(signal: AbortSignal): Promise<void> {
  await queue;
  const file = await call("legend", filesOf(session.work), signal);
  if (file.data === null) {
    await changeReading(() => ({ legend: {} })); // the file now has the changes
    past = [];
    refresh();
  }
  deliver(file);
}

export const saveLegend: Action = { label: "Save the legend", key: "Ctrl+S", run: () => run("export", saveAndFollow) };
