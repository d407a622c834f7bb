// Building elements. Strings only ever become text, so nothing that a user brings can turn into markup.

export type Child = Node | string | false | undefined;
type Listeners = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void };
/** Attributes, and listeners such as `onclick`. False and undefined are left out. */
export type Props = Listeners & Record<string, unknown>;

const present = (children: Child[]) => children.filter((child) => child !== false && child !== undefined);

function furnish<E extends Element>(element: E, props: Props, children: Child[]): E {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

export const h = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, props: Props = {}, ...children: Child[]) =>
  furnish(document.createElement(tag), props, children);

export const svg = (tag: string, props: Props = {}, ...children: Child[]) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

export const button = (label: Child, onclick: (event: MouseEvent) => void, props: Props = {}) =>
  h("button", { type: "button", onclick, ...props }, label);

const ICONS = {
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  left: "M10 4L6 8l4 4",
  right: "M6 4l4 4-4 4",
  close: "M4 4l8 8M12 4l-8 8",
  options: "M2 5h7m4 0h1M2 11h1m4 0h7M11 3v4M5 9v4",
  theme: "M13.5 9.5a5.8 5.8 0 1 1-7-7 4.8 4.8 0 0 0 7 7z",
};

export const iconButton = (icon: keyof typeof ICONS, label: string, onclick: () => void, props: Props = {}) =>
  button(svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] })), onclick, {
    class: "icon",
    "aria-label": label,
    title: label,
    ...props,
  });

export function checkbox(label: string, checked: boolean, onchange: (checked: boolean) => void, props: Props = {}) {
  const input = h("input", { type: "checkbox", checked, onchange: () => onchange(input.checked), ...props });
  return h("label", { class: "check" }, input, label);
}

export function select(choices: string[], chosen: string, onchange: (choice: string) => void, props: Props = {}) {
  const options = choices.map((choice) => h("option", { selected: choice === chosen }, choice));
  const element = h("select", { onchange: () => onchange(element.value), ...props }, ...options);
  return element;
}

/** Replaces the children. The focus stays with the control that has the same `data-key`. */
export function fill(parent: Element, ...children: Child[]): void {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

/** A button that opens a list below it, made afresh each time. Picking a `.item` closes it. */
export function menu(label: string, content: () => Child[] | Promise<Child[]>, props: Props = {}): HTMLElement {
  const list = h("div", { class: "menu", popover: true, role: "group", "aria-label": label });
  const opener = h("button", { type: "button", ...props }, label);
  opener.popoverTargetElement = list;
  const stepThroughItems = (event: KeyboardEvent) => {
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!direction || !list.matches(":popover-open")) return;
    event.preventDefault();
    const items = [...list.querySelectorAll<HTMLElement>("input, .item")];
    items[items.indexOf(event.target as HTMLElement) + direction]?.focus();
  };
  list.addEventListener("beforetoggle", async (event) => {
    if ((event as ToggleEvent).newState !== "open") return;
    const { left, bottom } = opener.getBoundingClientRect();
    list.style.setProperty("--left", `${left}px`);
    list.style.setProperty("--top", `${bottom + 4}px`);
    fill(list, ...(await content()));
  });
  list.addEventListener("keydown", stepThroughItems);
  opener.addEventListener("keydown", stepThroughItems);
  list.addEventListener("click", ({ target }) => (target as Element).closest(".item") && list.hidePopover());
  return h("span", {}, opener, list);
}

export const menuItem = (title: Child, detail: Child, onclick: () => void) =>
  h("button", { type: "button", class: "item", onclick }, h("span", {}, title), detail && h("small", {}, detail));

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const notices = h("div", { class: "notices", role: "status" });

/** A short message that fades by itself. */
export function notify(message: string): void {
  const notice = h("p", {}, message);
  notices.replaceChildren(notice);
  setTimeout(() => notice.remove(), 2500 + 50 * message.length);
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied ${what}.`);
  } catch {
    prompt(`This browser keeps its clipboard closed. Copy ${what} from here:`, text);
  }
}
