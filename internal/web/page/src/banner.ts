// The line over a map that gives its verdict.

import type { Verdict } from "./api";
import { capital, el, fill } from "./dom";

export class Banner {
  readonly element = el("div.banner");

  /** Shows some lines, the first as a headline. */
  tell(kind: "good" | "bad" | "none", text: string): void {
    const [first, ...rest] = text.split("\n").map((line) => line.trim());
    const sign = { good: "✓ ", bad: "✕ ", none: "" }[kind];
    fill(this.element, el("b", sign + capital(first)), el("span", rest.join(" · "))).className = `banner ${kind}`;
    this.element.title = rest.length > 0 ? text : "";
  }

  verdict(verdict: Verdict | null): void {
    this.tell(!verdict ? "none" : verdict.playable ? "good" : "bad", verdict?.words ?? "No rule is chosen, so nothing is proven");
  }

  /** Takes away the tick or the cross of a map that has changed since. */
  outdate(): void {
    this.element.className = "banner none stale";
    this.element.querySelector("b")?.replaceChildren("Checking…");
  }
}
