// Builds the page's elements. Strings become text, never markup.

export type Content = Node | string | false | undefined;

/** An element of client/src/panel/page.ts. */
export function part(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function fill(parent: Element, ...content: Content[]): void {
  parent.replaceChildren(...content.filter((child) => child !== false && child !== undefined));
}

export function element(name: string, attributes: Record<string, string>, ...content: Content[]): HTMLElement {
  const created = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) created.setAttribute(key, value);
  fill(created, ...content);
  return created;
}

/** For the mouse. Each has a key too, so none is a stop for Tab or takes the keyboard from the tree. */
export function button(attributes: Record<string, string>, run: () => void, ...content: Content[]): HTMLElement {
  const created = element("button", { type: "button", tabindex: "-1", ...attributes }, ...content);
  created.addEventListener("mousedown", (event) => event.preventDefault());
  created.addEventListener("click", run);
  return created;
}

export function keyCap(key: string): HTMLElement {
  return element("kbd", {}, key);
}

/** A number from the `data-NAME` of the event's target or the nearest element around it that has one. */
export function dataAt({ target }: Event, name: string): number | undefined {
  const value = (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
  return value ? Number(value) : undefined;
}
