// The frame of the page: which job is shown, and its keys.

import { type Action, button, byId, type Child, el, fill, refill, row, section } from "./dom";
import { repeat } from "./repeat";
import { cancel, say, stop } from "./status";
import { keep } from "./store";
import { viewport } from "./viewport";

/** One screen of the workshop. Its work is run under the names "job" and "verdict", which end when it is left. */
export interface Job {
  actions: Action[];
  side: () => Child[];
  enter: () => Child[]; // returns what fills the page
  leave?: () => void;
}

export type Tab = "setup" | "sheet" | "edit" | "play" | "why";

const titles: Record<Tab, string> = {
  setup: "Set up",
  sheet: "More like these",
  edit: "Keep and redo",
  play: "Play",
  why: "Why this tile?",
};
let jobOf: (tab: Tab) => Job;
let current: { tab: Tab; job?: Job } = { tab: "sheet" };

const tabs = (Object.keys(titles) as Tab[]).map(
  (tab, i): Action => ({ label: titles[tab], key: String(i), pressed: () => current.tab === tab, run: () => go(tab) }),
);
const extras: Action[] = [
  { label: "Light or dark", key: "T", run: () => setTheme(isDark() ? "light" : "dark") },
  { label: "Keys", key: "?", run: showKeys },
];

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

export function setTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  keep("theme", theme);
}

function actions(): Action[] {
  return [...(current.job?.actions ?? []), ...(viewport.element.isConnected ? viewport.actions : []), ...tabs, ...extras];
}

function showKeys(): void {
  const dialog = byId("help") as HTMLDialogElement;
  const mouse = [
    { key: "Esc", label: "Cancel" },
    { key: "Wheel", label: "Zoom" },
    { key: "Right drag", label: "Pan, as does Alt and a drag" },
  ];
  const lines = [...actions(), ...mouse].flatMap(({ key, label }) => (key ? [el("dt", el("kbd", key)), el("dd", label)] : []));
  fill(dialog, section("Keys", el("dl", ...lines), row({ label: "Close", run: () => dialog.close() })));
  dialog.showModal();
}

/** Reports whether a key is meant for the control that has the focus. */
export function typing(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest("dialog, input:not([type=range], [type=checkbox])")) return true;
  return target.matches("select, input") && /^(Arrow.*|Home|End|Page.*|Enter| )$/.test(key);
}

function onKey(event: KeyboardEvent): void {
  const name =
    ({ ArrowLeft: "←", ArrowRight: "→", "=": "+", Delete: "Del", Backspace: "Del" } as Record<string, string>)[event.key] ??
    event.key.toUpperCase();
  const key = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey && name === "Z" ? "Y" : name}` : name;
  const action = actions().find((action) => action.key === key);
  if (event.key === "Escape") cancel();
  if (!action || typing(event) || event.altKey) return;
  event.preventDefault();
  viewport.letGo();
  action.run();
}

/** Draws the side panel again, and leaves the focus where it was. */
export function refresh(): void {
  refill(byId("side"), ...(current.job?.side() ?? []));
}

/** Shows a tab's job afresh, but not its side panel, where the user may be halfway to another control. */
export function restart(tab: Tab = current.tab): void {
  viewport.letGo();
  current.job?.leave?.();
  stop("job", "verdict");
  say("");
  repeat("");
  Object.assign(viewport, { gesture: null, overlay: () => {}, meaning: false });
  const job = jobOf(tab);
  current = { tab, job };
  keep("tab", tab);
  for (const [i, { pressed }] of tabs.entries()) byId("tabs").children[i].ariaPressed = String(pressed?.());
  fill(byId("main"), ...job.enter());
}

export function shownTab(): Tab {
  return current.tab;
}

export function go(tab: Tab = current.tab): void {
  restart(tab);
  refresh();
}

export function begin(jobs: (tab: Tab) => Job): void {
  jobOf = jobs;
  fill(byId("tabs"), ...tabs.map(button));
  fill(byId("extras"), ...extras.map(button));
  byId("cancel").onclick = cancel;
  addEventListener("keydown", onKey);
}
