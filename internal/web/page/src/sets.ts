// Choosing the examples, and following their files and the other tabs.

import { call, type SetList, toBase64 } from "./api";
import { byId, type Child, choice, el, fill, hint, pickFiles, row, section, sleep } from "./dom";
import { notify, withdraw } from "./notices";
import { openSet, reopen } from "./opening";
import { go, refresh, shownTab, type Tab } from "./shell";
import { busy, run, say } from "./status";
import { keep, load, loadAll } from "./store";
import { hasWalls, session } from "./work";

const titles: Record<string, string> = {
  files: "Your files",
  village: "Village, in layers",
  dungeon: "Dungeon",
  keep: "Keep, with keys and doors",
  meadow: "Meadow, from the side",
  island: "Island, on hexes",
  arena: "Arena, for a chase",
};
const followEvery = 700; // ms
let served: string[] = [];
let uploaded: [id: string, title: string][] = [];
let clashing = false; // this tab has a change that is not kept, since another tab made one too

/** Returns the tab to show for a set that has just been opened. Examples without walls have to be set up first. */
function tabFor(isNew: boolean, usual: Tab): Tab {
  return isNew && !hasWalls(session.opened) ? "setup" : usual;
}

async function showSet(set: string, signal: AbortSignal, afresh = false): Promise<void> {
  const isNew = await openSet(set, signal, afresh);
  clashing = false;
  go(tabFor(isNew, shownTab()));
}

export function switchTo(set: string, afresh = false): Promise<void> {
  return run("open", (signal) =>
    showSet(set, signal, afresh).catch((error: Error) => {
      if (!signal.aborted) refresh(); // so that the choice names the set that is still open
      throw error;
    }),
  );
}

/** Makes a set of some files, and shows it. It joins the list of sets only if it opens. */
async function upload(files: File[], signal: AbortSignal): Promise<void> {
  const named = Object.fromEntries(
    await Promise.all(files.map(async (file) => [file.name, toBase64(new Uint8Array(await file.arrayBuffer()))])),
  );
  const id = await call("upload", named, signal);
  await showSet(id, signal);
  uploaded = (await load<typeof uploaded>("uploaded")) ?? []; // another tab may have added some
  uploaded = [...uploaded.filter(([other]) => other !== id), [id, files.map(({ name }) => name).join(", ")]];
  keep(`files ${id}`, named);
  keep("uploaded", uploaded);
  refresh();
}

export function openFiles(files: File[]): Promise<void> {
  withdraw("upload");
  return run("open", (signal) =>
    upload(files, signal).catch((error: Error) => {
      if (!signal.aborted) notify("upload", `The files were not opened. ${error.message}`, true);
      throw error;
    }),
  );
}

export function setControls(): Child[] {
  const options = [...served.map((id): [string, string] => [id, titles[id]]), ...uploaded];
  const discard = (): unknown =>
    confirm("Discard all that you have painted, marked and locked in these examples?") && switchTo(session.work.set, true);
  return [
    choice("Learn from", options, session.work.set, (set) => switchTo(set)),
    row({ label: "Open files…", run: () => pickFiles(true, openFiles) }, { label: "Start over", run: discard }),
  ];
}

function onClash(): void {
  const keepOurs = (): void => {
    clashing = false;
    session.shelf.store(session.work, onClash, true);
  };
  clashing = true;
  notify("tabs", "Another tab has changed this work too, so what you do here is not being kept.", true, [
    { label: "Keep this tab's", run: keepOurs },
    { label: "Take the other's", run: () => switchTo(session.work.set) },
  ]);
}

async function followTabs(): Promise<void> {
  const { shelf, changes } = session;
  if (clashing || document.hidden || !(await shelf.isBehind()) || session.shelf !== shelf || session.changes !== changes) return;
  await switchTo(session.work.set);
  notify("tabs", "This work was changed in another tab, and this one has followed.");
}

let told = ""; // what is wrong with the user's files, or the stamp with which they could not be opened

async function followFiles(): Promise<void> {
  const list = session.work.set === "files" ? await call("sets", {}).catch(() => null) : null;
  if (list && list.home !== session.homes[0]) return location.reload(); // another workshop has taken this address
  if (list?.error && list.error !== told) notify("files", `Your files cannot be read. ${list.error}`, true);
  if (list?.error) told = list.error;
  if (list?.error || list?.stamp === told) return;
  if (told) say(""); // the footer may repeat the fault
  told = "";
  withdraw("files");
  if (!list || session.work.set !== "files" || list.stamp === session.opened.stamp || busy("open") || busy("reading")) return;
  await run("open", async (signal) => {
    await reopen(signal).catch((error: Error) => {
      told = list.stamp;
      if (!signal.aborted) notify("files", `Your files have changed, and cannot be opened. ${error.message}`, true);
      throw error;
    });
    go();
  });
}

export async function follow(): Promise<void> {
  if (!busy("open")) await followTabs();
  await followFiles();
  setTimeout(follow, followEvery);
}

/** Says why a set cannot be opened, and returns the one to try next: the same once its files are saved, or one that the user picks. */
async function waitOut(set: string, fault: string, list: SetList, signal: AbortSignal): Promise<string> {
  let next = "";
  const others = list.ids.filter((id) => id !== set).map((id) => ({ label: titles[id], run: () => (next = id) }));
  const advice =
    set === "files" ? "Mend that and save, and this page goes on with your work as you left it. Or open others:" : "Open others:";
  fill(byId("main"), el("div.scroll", section("These examples cannot be opened", el("p.fault", fault), hint(advice), row(...others))));
  say(fault, true);
  while (!next) {
    await sleep(followEvery, signal);
    const now = await call("sets", {}, signal).catch(() => list);
    if (now.home !== list.home) location.reload();
    if (now.error !== list.error || now.stamp !== list.stamp) next ||= set;
  }
  return next;
}

/** Opens the set that was last used here, or else the first, and returns the tab to begin with. */
export async function openFirst(): Promise<Tab> {
  const { signal } = new AbortController(); // there is no page without it, so it cannot be cancelled
  const list = await call("sets", {});
  served = list.ids;
  uploaded = (await load<typeof uploaded>("uploaded")) ?? [];
  Object.assign(session, { homes: [list.home, ...(list.formerHomes ?? [])], onClash });
  let set = (await loadAll<string[]>(...session.homes.map((home) => `last ${home}`))).find(Boolean) ?? served[0];
  for (;;) {
    const before = await call("sets", {});
    try {
      return tabFor(await openSet(set, signal), (await load<Tab>("tab")) ?? "sheet");
    } catch (error) {
      set = await waitOut(set, (error as Error).message, before, signal);
    }
  }
}
