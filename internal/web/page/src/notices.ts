// Messages that stay under the header until they are dealt with.

import { type Action, byId, el, row } from "./dom";

const shown = new Map<string, HTMLElement>();

export function withdraw(name: string): void {
  shown.get(name)?.remove();
  shown.delete(name);
}

/** Shows a notice in place of the last of its name. Each of its actions also takes it away. */
export function notify(name: string, text: string, fault = false, actions: Action[] = [{ label: "Dismiss", run: () => {} }]): void {
  const closing = actions.map((action) => ({
    ...action,
    run(): void {
      withdraw(name);
      action.run();
    },
  }));
  withdraw(name);
  shown.set(name, byId("notices").appendChild(el(fault ? "div.notice.bad" : "div.notice", el("span", text), row(...closing))));
}
