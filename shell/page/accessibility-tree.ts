// Invisible DOM elements positioned over the canvas, for screen readers, keyboard navigation and input
// methods. web/platform/accessibility_tree.h produces the nodes.
import type { Engine } from "../engine.ts";
import { commitFocusedField, isTextField, TextField } from "./text-field.ts";

type RoleName = keyof Engine["AccessibilityRole"];

const ELEMENTS: Record<RoleName, [tag: string, ariaRole?: string]> = {
  Text: ["p"],
  Heading: ["h2"],
  Status: ["p", "status"],
  Alert: ["p", "alert"],
  Figure: ["div", "img"],
  Table: ["div", "table"],
  Row: ["div", "row"],
  Button: ["button"],
  Tab: ["button"],
  Option: ["button"],
  Checkbox: ["button", "checkbox"],
  Slider: ["div", "slider"],
  Field: ["input"],
  TextArea: ["textarea"],
};

interface AccessibilityNode {
  id: string;
  role: RoleName;
  label: string;
  value: string;
  selected: boolean;
  disabled: boolean;
  rect: [left: number, top: number, width: number, height: number];
  cells: string[];
}

export interface AccessibilitySnapshot {
  language: string;
  title: string;
  busy: boolean;
  elidedTexts: string[];
  /** Each `role` is the numeric value of an AccessibilityRole. */
  nodes: (Omit<AccessibilityNode, "role"> & { role: number })[];
}

export type DispatchAction = (
  kind: keyof Engine["AccessibilityActionKind"],
  id: string,
  text: string,
  steps: number,
) => void;

const SLIDER_KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -1e9,
  End: 1e9,
};

function createCellElements(cells: string[], role: string): HTMLElement[] {
  return cells.map((textContent) => Object.assign(document.createElement("span"), { role, textContent }));
}

function updateElement(
  element: HTMLElement,
  { role, label, value, selected, disabled, cells }: AccessibilityNode,
): void {
  if (isTextField(element)) {
    element.ariaLabel = label;
    element.readOnly = disabled;
  } else if (role === "Figure" || role === "Slider") {
    element.ariaLabel = label;
    element.ariaValueText = value || null;
  } else if (role === "Row") {
    element.replaceChildren(...createCellElements(cells, "cell"));
  } else if (role === "Table") {
    element.firstElementChild?.replaceChildren(...createCellElements(cells, "columnheader"));
  } else {
    element.textContent = value ? `${label}: ${value}` : label;
  }
  if (role === "Checkbox") element.ariaChecked = String(selected);
  else element.ariaCurrent = selected ? "true" : null;
  element.ariaDisabled = disabled ? "true" : null;
}

function orderChildren(parent: Element, children: Element[]): void {
  let next = parent.firstElementChild;
  for (const child of children) {
    // Moving the focused element would blur it, so its siblings move instead.
    if (child === next || (child.parentNode === parent && child.contains(document.activeElement)))
      next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

interface Entry {
  element: HTMLElement;
  role: RoleName;
  serializedContent: string;
  field: TextField | undefined;
}

export class AccessibilityTree {
  readonly #roleNames: Map<number, RoleName>;
  readonly #root: HTMLElement;
  readonly #dispatchAction: DispatchAction;
  readonly #entries = new Map<string, Entry>();
  /** The ids of nodes that had focus when a popup hid them, most recent last. */
  readonly #focusStack: string[] = [];
  #zoom = 1;

  constructor(engine: Engine, root: HTMLElement, dispatchAction: DispatchAction) {
    const roleNames = Object.keys(ELEMENTS) as RoleName[];
    this.#roleNames = new Map(roleNames.map((name) => [engine.AccessibilityRole[name].value, name]));
    this.#root = root;
    this.#dispatchAction = dispatchAction;
  }

  /** The nodes' rectangles are in units of `zoom` CSS pixels. */
  update(snapshot: AccessibilitySnapshot, zoom: number): void {
    this.#zoom = zoom;
    this.#root.style.fontSize = `${zoom}rem`;
    const nodes = snapshot.nodes.map((node) => ({ ...node, role: this.#roleNames.get(node.role) ?? "Text" }));
    document.documentElement.lang = snapshot.language;
    document.title = snapshot.title;
    this.#root.dataset.elided = JSON.stringify(snapshot.elidedTexts);
    const focusedId = (document.activeElement as HTMLElement | null)?.dataset.id;
    const roles = new Map(nodes.map((node) => [node.id, node.role]));
    for (const [id, { element, role, field }] of this.#entries) {
      // A card can disappear while its model retrains, which must not interrupt typing.
      if (roles.get(id) === role || (field?.hasUncommittedText && !roles.has(id))) continue;
      this.#entries.delete(id);
      element.remove();
    }

    const children = new Map<Element, Element[]>([[this.#root, []]]);
    let table: Element = this.#root;
    for (const node of nodes) {
      const element = this.#renderNode(node);
      children.get(node.role === "Row" ? table : this.#root)?.push(element);
      if (node.role !== "Table") continue;
      table = element;
      children.set(table, [...table.children].slice(0, 1));
    }
    for (const [parent, ordered] of children) orderChildren(parent, ordered);
    if (focusedId !== undefined) this.#restoreFocus(focusedId);
  }

  #restoreFocus(focusedId: string): void {
    const stackIndex = this.#focusStack.findLastIndex((id) => this.#entries.has(id));
    const target = this.#entries.get(
      stackIndex < 0 ? focusedId : (this.#focusStack.splice(stackIndex)[0] ?? ""),
    )?.element;
    if (target) {
      target.focus();
      return;
    }
    this.#focusStack.push(focusedId);
    const root = this.#root;
    (root.querySelector<HTMLElement>("[aria-current]") ?? root.querySelector("button"))?.focus();
  }

  #renderNode(node: AccessibilityNode): HTMLElement {
    const entry = this.#entries.get(node.id) ?? this.#createEntry(node);
    this.#entries.set(node.id, entry);
    const { rect, ...content } = node;
    const [left, top, width, height] = rect.map((length) => `${length * this.#zoom}px`);
    Object.assign(entry.element.style, { left, top, width, height });
    const serializedContent = JSON.stringify(content);
    if (serializedContent !== entry.serializedContent) updateElement(entry.element, node);
    entry.serializedContent = serializedContent;
    entry.field?.setValue(node.value);
    return entry.element;
  }

  #createEntry({ id, role }: AccessibilityNode): Entry {
    const [tag, ariaRole] = ELEMENTS[role];
    const element: HTMLElement = Object.assign(document.createElement(tag), {
      className: "item",
      role: ariaRole ?? null,
    });
    element.dataset.id = id;
    if (role === "Table") element.append(Object.assign(document.createElement("div"), { role: "row" }));
    if (role === "Slider" || role === "Row") element.tabIndex = 0;
    element.addEventListener("focus", () => this.#dispatchAction("Focus", id, "", 0));
    if (tag === "button") {
      element.addEventListener("click", () => {
        commitFocusedField(); // a screen reader can click without moving the focus
        this.#dispatchAction("Press", id, "", 0);
      });
    }
    const field = isTextField(element)
      ? new TextField(element, (text) => this.#dispatchAction("TextInput", id, text, 0))
      : undefined;
    if (!field) element.addEventListener("keydown", (event) => this.#handleKey(event, element, id, role));
    return { element, role, serializedContent: "", field };
  }

  #handleKey(event: KeyboardEvent, element: HTMLElement, id: string, role: RoleName): void {
    if (event.target !== element) return;
    const steps = SLIDER_KEY_STEPS[event.key];
    if (role === "Slider" && steps) {
      this.#dispatchAction("Step", id, "", steps);
    } else if (role === "Row" && (event.key === "Enter" || event.key === " ")) {
      this.#dispatchAction("Press", id, "", 0);
    } else if (
      (role === "Row" || role === "Option") &&
      (event.key === "ArrowDown" || event.key === "ArrowUp")
    ) {
      const neighbor =
        event.key === "ArrowDown" ? element.nextElementSibling : element.previousElementSibling;
      (neighbor as HTMLElement | null)?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}
