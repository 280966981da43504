// "Twenty more like these": the examples, and a sheet of new maps.

import { call, type Grid } from "./api";
import { card, cardsFor, makeMaps, take, thumbnail } from "./cards";
import { type Action, type Child, capital, choice, el, fill, hint, plural, row, section, whole } from "./dom";
import { changeReading } from "./legend";
import { byCount, tilesInUse } from "./palette";
import { repeat } from "./repeat";
import { setControls } from "./sets";
import { go, type Job, restart } from "./shell";
import { run, say } from "./status";
import { examples, freshSeed, hasWalls, type Outcome, order, project, save, session, titleOfMap, unique, type Work } from "./work";

const rules: [string, string][] = [
  ["walk", "be walked through"],
  ["platformer", "be run and jumped through"],
  ["platformer left", "be run through to the left"],
  ["platformer top", "be climbed to the top"],
  ["platformer bottom", "be descended to the bottom"],
  ["chase", "let two pursuers win"],
  ["", "just look right"],
];
const mostExamples = 60; // that are shown

/** Changes the work, and shows the job again. */
function change(edit: (work: Work) => unknown, show = go): void {
  edit(session.work);
  save();
  show();
}

export function ruleChoice(): HTMLElement {
  return choice("A map must", rules, session.work.request.rule, (rule) => change(({ request }) => Object.assign(request, { rule })));
}

function addExample(): void {
  const { width, height } = session.work.request;
  const tiles = Array(width * height).fill(byCount(tilesInUse())[0]);
  take({ name: unique("painted", examples()), width, height, tiles, objects: [] }, "edit", true);
}

/** Says whether some of the set's files are examples. */
function choose(names: string[], isExample: boolean): Promise<void> {
  const chosen = Object.fromEntries(names.map((name) => [name, isExample]));
  return changeReading(() => ({ chosen: { ...session.work.chosen, ...chosen } })).then(
    () => go(),
    (error: Error) => say(error.message, true),
  );
}

function leaveOut(name: string): void {
  const { work, opened } = session;
  if (work.painted.has(name) && !confirm(`Discard what you painted in ${name}?`)) return;
  work.painted.delete(name);
  work.bases.delete(name);
  if (work.draft?.example && work.draft.map.name === name) work.draft = undefined;
  if (opened.examples.some((map) => map.name === name)) choose([name], false);
  else change(() => {});
}

function exampleCard(map: Grid, canGo: boolean): HTMLElement {
  return el(
    "figure.card.example",
    thumbnail(map, null, `Paint ${map.name}`, () => take(map, "edit", true)),
    el("figcaption", el("span", titleOfMap(map.name)), canGo && row({ label: "Leave out", run: () => leaveOut(map.name) })),
  );
}

const more: Action = {
  label: "Make more",
  key: "G",
  primary: true,
  run: () => change(({ request }) => Object.assign(request, { seed: freshSeed() })),
};
const lookInSetUp: Action = { label: "Look in Set up", run: () => go("setup") };
const paint: Action = { label: "Paint a new one", key: "N", run: addExample };

/** Lists the first guesses that the maps rest on. A wrong view would have a platformer proven by a walk, so that comes first. */
function readingSection(): Child {
  const { legend, side, notes } = session.opened;
  const viewIsGuessed = !legend.view && !legend.jump && !legend.movement && hasWalls(session.opened);
  const view = viewIsGuessed ? [`They seem to be seen from ${side ? "the side" : "above"}`] : [];
  const hints = [...view, ...[...new Set(notes)].slice(0, 3)].map((note) => hint(`${note}.`));
  return hints.length > 0 && section("How the examples were read", ...hints, row(lookInSetUp));
}

function side(): Child[] {
  const { opened, work } = session;
  const number = (label: string, key: "width" | "height" | "seed", min: number, max: number): HTMLElement =>
    whole(label, min, max, work.request[key], (value) => change(({ request }) => Object.assign(request, { [key]: value }), restart));
  const { leftOut } = opened;
  const back: Action = { label: `Bring back ${leftOut.length} left out`, run: () => choose(leftOut, true) };
  const exported = leftOut.filter((name) => !(name in work.chosen));
  return [
    section(
      "Examples",
      ...setControls(),
      row(paint, ...(leftOut.length > 0 ? [back] : [])),
      exported.length > 0 && hint(`Left out, since Quarry seems to have made them: ${exported.slice(0, 5).join(", ")}.`),
    ),
    section(
      "New maps",
      el("div.pair", number("Width", "width", 1, 1024), number("Height", "height", 1, 1024)),
      el(
        "div.pair",
        whole("How many", 1, 100, work.count, (count) => change(() => Object.assign(work, { count }), restart)),
        number("Seed", "seed", 0, 2 ** 53 - 1),
      ),
      ruleChoice(),
      row(more),
    ),
    readingSection(),
  ];
}

/** Returns why the first example fails the rule, if they all do. Maps that pass it then cannot be like them. */
async function commonFault(signal: AbortSignal): Promise<string | undefined> {
  const { rule } = session.work.request;
  let first: string | undefined;
  for (const map of rule === "" || rule === "chase" ? [] : examples()) {
    const verdict = await call("judge", { project: project(), map, rule }, signal).catch(() => null);
    if (!verdict?.problems.length) return undefined;
    first ??= verdict.problems[0].cause;
  }
  return first;
}

/** Puts a warning in an element if no example passes the rule. */
function warnIn(place: HTMLElement): void {
  run("verdict", async (signal) => {
    const cause = await commonFault(signal);
    if (!cause) return;
    const text = `No example passes the rule, so the new maps will differ from them. In the first, ${cause}.`;
    fill(place, el("div.notice.bad", el("span", text), row(lookInSetUp)));
  });
}

function summary(): string {
  const made = session.sheet.filter((outcome) => "map" in outcome);
  const proven = made.filter(({ verdict }) => verdict?.playable).length;
  const failed = session.sheet.length - made.length;
  const proof = proven > 0 ? `, ${proven} proven; the line is the proof` : "";
  const sentences = [`${plural(made.length, "map")}${proof}.`, failed > 0 && `${failed} could not be made.`];
  return [...sentences, made.length > 0 && "Click one to edit it."].filter(Boolean).join(" ");
}

function enter(): Child[] {
  const { work, opened } = session;
  const asked = order(0);
  const wanted = JSON.stringify([{ ...asked, project: { ...asked.project, names: [] } }, opened.stamp]);
  if (session.sheetOf !== wanted) Object.assign(session, { sheet: [], sheetOf: wanted });
  const { sheet } = session;
  sheet.splice(work.count);
  const cards = cardsFor(work.request, ...sheet.map(card));
  repeat(sheet.findLast((outcome) => "command" in outcome)?.command ?? "");
  const warning = el("div.warning");
  const add = (outcome: Outcome, index: number): void => {
    cards.append(card(outcome, index));
    if (index === 0) warnIn(warning); // no sooner, so that the first map need not wait
  };
  if (sheet.length > 0) warnIn(warning);
  run("job", async (signal) => {
    await makeMaps(sheet, work.count, signal, add).catch((error: Error) => {
      if (!signal.aborted && sheet.length === 0) fill(cards, el("p.fault", `${capital(error.message)}.`));
      throw error;
    });
    say(summary());
  });
  const shown = examples();
  return [
    el(
      "div.scroll",
      section("Like these", el("div.strip", ...shown.slice(0, mostExamples).map((map) => exampleCard(map, shown.length > 1)))),
      section("New maps", warning, cards),
    ),
  ];
}

export const sheetJob: Job = { actions: [more, paint], side, enter };
