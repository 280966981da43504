// Elements and controls. Text goes in only as text nodes, so a user's names cannot become markup.

export type Child = Node | string | false | null | undefined;

/** Makes an element. Its kind is a tag, and any classes after dots. */
export function el(kind: string, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, ...children);
}

export function fill(element: HTMLElement, ...children: Child[]): HTMLElement {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

/** Fills a panel afresh, and leaves the focus and what is scrolled where they were. */
export function refill(panel: HTMLElement, ...children: Child[]): void {
  const focus = panel.contains(document.activeElement) ? document.activeElement?.ariaLabel : null;
  const scrollers = (): HTMLElement[] => [panel, ...panel.querySelectorAll<HTMLElement>(".palette, .verdicts")];
  const tops = scrollers().map(({ scrollTop }) => scrollTop);
  fill(panel, ...children);
  for (const [i, scroller] of scrollers().entries()) scroller.scrollTop = tops[i] ?? 0;
  [...panel.querySelectorAll<HTMLElement>("[aria-label]")].find((control) => control.ariaLabel === focus)?.focus({ preventScroll: true });
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** Something that the user can do, by a button or a key. */
export interface Action {
  label: string;
  key?: string;
  primary?: boolean;
  pressed?: () => boolean;
  run: () => unknown;
}

export function button(action: Action): HTMLButtonElement {
  const element = el(action.primary ? "button.primary" : "button", action.label, action.key && el("kbd", action.key)) as HTMLButtonElement;
  element.type = "button";
  element.ariaLabel = action.label;
  element.onclick = action.run;
  if (action.pressed) element.ariaPressed = String(action.pressed());
  return element;
}

export function row(...actions: Action[]): HTMLElement {
  return el("div.row", ...actions.map(button));
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return el("section", el("h2", title), ...children);
}

export function hint(text: string): HTMLElement {
  return el("p.hint", text);
}

function field(label: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = label;
  return el("label.field", el("span", label), control);
}

export function choice(
  label: string,
  options: [value: string, text: string][],
  value: string,
  set: (value: string) => unknown,
): HTMLElement {
  const select = el("select", ...options.map(([value, text]) => new Option(text, value))) as HTMLSelectElement;
  select.value = value;
  // Unless it is being stepped through by keyboard, it gives the keys back to the page.
  let stepping = false;
  select.onkeydown = (event) => {
    stepping = event.key.startsWith("Arrow");
  };
  select.onpointerdown = () => {
    stepping = false;
  };
  select.onchange = () => {
    if (!stepping) select.blur();
    set(select.value);
  };
  return field(label, select);
}

export function input(type: string, min: number, max: number, value: number): HTMLInputElement {
  return Object.assign(document.createElement("input"), { type, min, max }, { value });
}

export function whole(label: string, min: number, max: number, value: number, set: (value: number) => unknown): HTMLElement {
  const box = input("number", min, max, value);
  box.onchange = () => {
    box.valueAsNumber = Math.min(max, Math.max(min, Math.round(box.valueAsNumber) || min));
    set(box.valueAsNumber);
  };
  box.onkeydown = (event) => {
    if (event.key === "Enter") box.blur();
  };
  return field(label, box);
}

export function pickFiles(multiple: boolean, take: (files: File[]) => unknown): void {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple });
  picker.onchange = () => picker.files?.length && take([...picker.files]);
  picker.click();
}

export function saveFile(name: string, data: BlobPart): void {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([data])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), ms));
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
