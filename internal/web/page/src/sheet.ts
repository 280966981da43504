// "Twenty more like these": the examples, what is solid in them, and a sheet of new maps.

import { call, type Grid } from "./api";
import { card, cardsFor, makeMaps, take, thumbnail } from "./cards";
import { type Action, type Child, choice, el, fill, hint, plural, row, section, whole } from "./dom";
import { palette } from "./palette";
import { deliver, repeat } from "./repeat";
import { setControls } from "./sets";
import { go, type Job, refresh, restart } from "./shell";
import { run, say } from "./status";
import { bringBack, examples, freshSeed, type Legend, leftOut, order, project, reopen, save, session, unique, type Work } from "./work";

const rules: [string, string][] = [
  ["walk", "be walked through"],
  ["platformer", "be run and jumped through"],
  ["platformer left", "be run through to the left"],
  ["platformer top", "be climbed to the top"],
  ["platformer bottom", "be descended to the bottom"],
  ["chase", "let two pursuers win"],
  ["", "just look right"],
];
const grids = ["square4", "square8", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];

/** Changes the work, and shows the job again. */
function change(edit: (work: Work) => unknown, show = go): void {
  edit(session.work);
  save();
  show();
}

let asked: Partial<Legend> = {}; // changes that the server has yet to take

function changeLegend(change: Partial<Legend>): Promise<void> {
  const changes = { ...asked, ...change };
  asked = changes;
  return run("open", async (signal) => {
    try {
      await reopen(signal, changes);
    } catch (error) {
      refresh();
      throw error;
    } finally {
      if (asked === changes) asked = {};
    }
    go();
  });
}

export function ruleChoice(): HTMLElement {
  return choice("A map must", rules, session.work.request.rule, (rule) => change(({ request }) => Object.assign(request, { rule })));
}

function addExample(): void {
  const { width, height } = session.work.request;
  const counts = session.opened.names.map(() => 0);
  for (const tile of examples()[0].tiles) counts[tile]++;
  const map: Grid = {
    name: unique("painted", examples()),
    width,
    height,
    tiles: Array(width * height).fill(counts.indexOf(Math.max(...counts))),
  };
  take(map, "edit", true);
}

function exampleCard(map: Grid, _: number, all: Grid[]): HTMLElement {
  const leaveOut = (work: Work): void => {
    if (work.painted.get(map.name) && !confirm(`Discard what you painted in ${map.name}?`)) return;
    work.painted.set(map.name, null);
    if (work.draft?.example && work.draft.map.name === map.name) work.draft = undefined;
  };
  return el(
    "figure.card.example",
    thumbnail(map, null, `Paint ${map.name}`, () => take(map, "edit", true)),
    el("figcaption", el("span", map.name), all.length > 1 && row({ label: "Leave out", run: () => change(leaveOut) })),
  );
}

const more: Action = {
  label: "Make more",
  key: "G",
  primary: true,
  run: () => change(({ request }) => Object.assign(request, { seed: freshSeed() })),
};
const paint: Action = { label: "Paint a new one", key: "N", run: addExample };
const saveLegend: Action = {
  label: "Save the legend",
  key: "Ctrl+S",
  run: () =>
    run("export", async (signal) => {
      const file = await call("legend", project(), signal);
      if (file.data === null) await changeLegend({ solid: {}, grid: "" });
      deliver(file);
    }),
};

function toggleSolid(tile: number): Promise<void> {
  const { names, tags, side } = session.opened;
  if (!tags.flat().includes("solid")) session.work.request.rule ||= side ? "platformer" : "walk";
  const solid = new Map(Object.entries(asked.solid ?? session.work.solid));
  solid.set(names[tile], !(solid.get(names[tile]) ?? tags[tile].includes("solid")));
  return changeLegend({ solid: Object.fromEntries(solid) });
}

function side(): Child[] {
  const { opened, work } = session;
  const number = (label: string, key: "width" | "height" | "seed", min: number, max: number): HTMLElement =>
    whole(label, min, max, work.request[key], (value) => change(({ request }) => Object.assign(request, { [key]: value }), restart));
  const back: Action = { label: `Bring back ${leftOut().length} left out`, run: () => change(bringBack) };
  const gridChoice = choice(
    "Grid",
    grids.map((grid) => [grid, grid]),
    opened.grid,
    (grid) => changeLegend({ grid }),
  );
  return [
    section(
      "Examples",
      ...setControls(),
      !opened.hasArt && gridChoice,
      row(paint, ...(leftOut().length > 0 ? [back] : [])),
      ...[...new Set(opened.notes)].map(hint),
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
    section(
      "Solid tiles",
      hint("Click those that block the player."),
      palette("solid", (tile) => opened.tags[tile].includes("solid"), toggleSolid),
      row(saveLegend),
    ),
  ];
}

function enter(): Child[] {
  const { work, opened } = session;
  const wanted = JSON.stringify([order(0), opened.stamp]);
  if (session.sheetOf !== wanted) Object.assign(session, { sheet: [], sheetOf: wanted });
  const { sheet } = session;
  sheet.splice(work.count);
  const cards = cardsFor(work.request, ...sheet.map(card));
  repeat(sheet.at(-1)?.command ?? "");
  run("job", async (signal) => {
    await makeMaps(sheet.length, work.count, signal, (made, index) => {
      sheet.push(made);
      cards.append(card(made, index));
    }).catch((error: Error) => {
      if (!signal.aborted && sheet.length === 0) fill(cards, el("p.fault", error.message));
      throw error;
    });
    const proven = sheet.filter(({ verdict }) => verdict?.playable).length;
    say(`${plural(sheet.length, "map")}${proven > 0 ? `, ${proven} proven; the line is the proof` : ""}. Click one to edit it.`);
  });
  const shown = examples();
  return [
    el(
      "div.scroll",
      section("Like these", el("div.strip", ...shown.slice(0, 60).map((map, i) => exampleCard(map, i, shown)))),
      section("New maps", cards),
    ),
  ];
}

export const sheetJob: Job = { actions: [more, paint, saveLegend], side, enter };
