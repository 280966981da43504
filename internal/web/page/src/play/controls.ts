// The controls that only the games have.

import { el } from "../dom";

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
