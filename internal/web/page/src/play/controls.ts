// The controls that only the games have.

import { take } from "../cards";
import { choice, el } from "../dom";
import { refresh } from "../shell";
import { draft, examples } from "../work";

/** Returns a list of the maps to play: the one in the editor, and the examples. */
export function mapChoice(): HTMLElement {
  const { map, example } = draft();
  const all = examples();
  const options = all.map(({ name }, i): [string, string] => [String(i), name.replace(/^.*\.ldtk#/, "")]);
  const now = example ? all.findIndex(({ name }) => name === map.name) : -1;
  return choice("Map", now < 0 ? [["-1", `${map.name}, in the editor`], ...options] : options, String(now), (i) => {
    take(all[Number(i)], "play", true);
    refresh(); // The user may have chosen to keep the editor's map.
  });
}

/** Returns a box for a number, which may be left empty. Enter gives the keys back to the game. */
export function numberBox(label: string, value: number | undefined, set: (value: number | undefined) => void): HTMLInputElement {
  const box = Object.assign(el("input") as HTMLInputElement, { type: "number", step: "any", ariaLabel: label, value: value ?? "" });
  box.onchange = () => set(box.value === "" ? undefined : box.valueAsNumber);
  box.onkeyup = (event) => event.key === "Enter" && box.blur();
  return box;
}

export function numberField(label: string, value: number | undefined, set: (value: number | undefined) => void): HTMLElement {
  return el("label.field", el("span", label), numberBox(label, value, set));
}
