// Small helpers for the document. Text goes in as text, here and everywhere.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...content: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

export function onClick(id: string, act: () => unknown): void {
  byId(id).addEventListener("click", () => act());
}

export function onSubmit(id: string, act: () => unknown): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. The click must do nothing. */
export function dim(button: Element, isDimmed: boolean): void {
  button.setAttribute("aria-disabled", String(isDimmed));
}

/** Tells a screen reader. */
export function speak(text: string): void {
  byId("spoken").replaceChildren(element("span", text));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A message of the engine's or the browser's, with a capital and a full stop. */
export function sentence(message: unknown): string {
  const text = message instanceof Error ? message.message : String(message);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}
