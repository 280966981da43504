// The footer's first line: progress, its cancel button, and messages.

import { byId } from "./dom";

export type Task = (signal: AbortSignal) => Promise<unknown>;

const bar = byId("progress") as HTMLProgressElement;
const running = new Map<string, AbortController>();

export function say(text: string, fault = false): void {
  const message = byId("message");
  message.textContent = text;
  message.classList.toggle("fault", fault);
}

export function progress(done: number, of: number): void {
  bar.value = done / of;
}

function showBusy(): void {
  byId("cancel").hidden = bar.hidden = running.size === 0;
  document.body.ariaBusy = String(running.size > 0);
  if (bar.hidden) bar.removeAttribute("value");
}

/** Runs a task in place of the last of its name, and shows why it fails. */
export async function run(name: string, task: Task): Promise<void> {
  running.get(name)?.abort();
  const controller = new AbortController();
  running.set(name, controller);
  showBusy();
  try {
    await task(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) say(error instanceof Error ? error.message : String(error), true);
  }
  if (running.get(name) === controller) running.delete(name);
  showBusy();
}

/** Reports whether a task is running whose name begins so. */
export function busy(name: string): boolean {
  return [...running.keys()].some((other) => other.startsWith(name));
}

export function stop(...names: string[]): void {
  for (const name of names) running.get(name)?.abort();
}

export function cancel(): void {
  if (running.size > 0) say("Cancelled.");
  stop(...running.keys());
}
