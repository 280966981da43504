// The lists beside the map: the examples' verdicts, and each layer, class and tile with its meaning.

import type { Grid, Group, Survey } from "../api";
import { type Child, capital, el, hint, refill, row, section } from "../dom";
import { objectsAt, titleOf } from "../edit/objects";
import { palette } from "../palette";
import { examples, session, titleOfMap } from "../work";
import { brush, hasBrush, takeGuesses, toggleGroup, toggleTiles } from "./brush";
import { show, shownExample, stage, verdictOf } from "./stage";

export const panel = el("div.inspector");

interface Line {
  label: string;
  name?: string; // for a screen reader, if it is not the label
  note?: string;
  icon?: Node;
  tags?: string[];
  pressed?: boolean;
  run: () => unknown;
}

function line({ label, name = label, note, icon, tags = [], pressed = hasBrush(tags), run }: Line): HTMLElement {
  const chips = new Set(tags.filter((tag) => tag !== "passable").map((tag) => tag.split(":")[0]));
  const element = el("button.line", icon, el("span", label, note && el("small", ` ${note}`)), ...[...chips].map((tag) => el("i", tag)));
  return Object.assign(element, { type: "button", title: tags.join(", "), ariaLabel: name, ariaPressed: String(pressed), onclick: run });
}

function exampleLine({ name }: Grid): HTMLElement {
  const verdict = verdictOf(name);
  const icon = verdict
    ? el(verdict.playable ? "b.good" : "b.bad", verdict.playable ? "✓" : "✕")
    : el("b", stage.verdicts.has(name) ? "–" : "…");
  const run = (): void => {
    Object.assign(stage, { name, inspected: null });
    show();
  };
  return line({ label: titleOfMap(name), name: `Look at ${name}`, icon, pressed: name === shownExample().name, run });
}

function examplesSection(): HTMLElement {
  const verdicts = examples().flatMap(({ name }) => verdictOf(name) ?? []);
  const passing = verdicts.filter(({ playable }) => playable).length;
  const title = verdicts.length > 0 ? `Examples · ${passing} of ${examples().length} can be played` : "Examples";
  return section(title, el("div.list.verdicts", ...examples().map(exampleLine)));
}

function groupsSection(title: string, kind: "key" | "object", groups: Group[]): Child {
  const lines = groups.map((group) =>
    line({
      label: group.name,
      name: `${title}: ${group.name}`,
      note: String(group.count),
      tags: group.tags,
      run: () => toggleGroup(kind, group),
    }),
  );
  return lines.length > 0 && section(title, el("div.list", ...lines));
}

function guessesSection(guesses: Survey["guesses"]): Child {
  const lines = guesses.map((guess) => {
    const tags = [guess.off ? `no ${guess.tag}` : guess.tag];
    const label = capital(guess.subject).replace(/,$/, ""); // it was made to begin a sentence
    return line({ label, tags, pressed: false, run: () => takeGuesses([guess]) });
  });
  const all = row({ label: "Take all", primary: true, run: () => takeGuesses(guesses) });
  return lines.length > 0 && section("Guesses from their names: click to take one", el("div.list.guesses", ...lines), all);
}

function cellSection(): Child {
  const map = shownExample();
  const { inspected } = stage;
  if (!inspected || inspected[0] >= map.width || inspected[1] >= map.height) return null;
  const tile = map.tiles[inspected[1] * map.width + inspected[0]];
  const { tags, names } = session.opened;
  const own = line({ label: "This tile", icon: session.tileset.swatch(tile), tags: tags[tile], run: () => toggleTiles([tile]) });
  const objects = objectsAt(map.objects, inspected).map((object) =>
    line({ label: titleOf(object), note: object.key, tags: object.tags, run: () => toggleGroup("object", object) }),
  );
  return section(`Cell ${inspected}`, el("div.list", own, ...objects), hint(names[tile]));
}

export function showPanel(): void {
  const { layers = [], objects = [], guesses = [] } = stage.survey ?? {};
  const isMarked = (tile: number): boolean => hasBrush(session.opened.tags[tile]);
  const tiles = palette(brush.tag, isMarked, (tile) => toggleTiles([tile]));
  tiles.classList.add("ticked");
  const notes = [...new Set(session.opened.notes)].map((note) => hint(`${note}.`));
  refill(
    panel,
    examplesSection(),
    brush.onlyLooking && cellSection(),
    guessesSection(guesses),
    groupsSection("Layers", "key", layers),
    groupsSection("Objects", "object", objects),
    !brush.onlyLooking && cellSection(),
    section("Tiles", tiles),
    notes.length > 0 && section("How they were read", ...notes),
  );
}
