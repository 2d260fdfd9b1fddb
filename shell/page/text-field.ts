// An <input> or <textarea> whose text goes to the module when the user does anything other than type or press Escape.

type FieldElement = HTMLInputElement | HTMLTextAreaElement;

export const isTextField = (target: unknown): target is FieldElement =>
  target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

const fields = new WeakMap<Element, TextField>();
// The id of an editable cell in web/widgets/table_view.cpp: its table, row and column.
const CELL_ID = /^(.*\.row\.)(\d+)(\.\d+)$/;

function findAdjacentCell(input: HTMLElement, rowOffset: number): HTMLElement | null {
  const [, prefix, row, suffix] = CELL_ID.exec(input.dataset.id ?? "") ?? [];
  return row ? document.querySelector(`[data-id="${prefix}${Number(row) + rowOffset}${suffix}"]`) : null;
}

/** The module accepts text only for a widget that it draws, so call this before input that could hide one. */
export function commitFocusedField(): void {
  if (document.activeElement) fields.get(document.activeElement)?.commit();
}

export class TextField {
  readonly #input: FieldElement;
  readonly #onCommit: (text: string) => void;
  #committedText = "";
  /** True from the first edit until the focus moves to another element. */
  #isEditing = false;

  constructor(input: FieldElement, onCommit: (text: string) => void) {
    const isMultiline = input instanceof HTMLTextAreaElement;
    const element: HTMLElement = input;
    this.#input = input;
    this.#onCommit = onCommit;
    fields.set(input, this);
    Object.assign(input, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    input.addEventListener("input", () => {
      this.#isEditing = true;
    });
    input.addEventListener("focus", () => {
      if (!this.#isEditing && !isMultiline) input.select();
    });
    input.addEventListener("blur", () => {
      this.commit();
      // When the window loses the focus, its active element stays, and editing resumes on return.
      if (input === document.activeElement) return;
      this.#isEditing = false;
      this.setValue(input.defaultValue);
    });
    element.addEventListener("keydown", (event) => {
      // An input method uses both keys while it composes. Safari marks its last key only by keyCode 229.
      if (event.isComposing || event.keyCode === 229) return;
      if (isMultiline && event.key === "Enter" && !event.ctrlKey && !event.metaKey) return;
      // Several lines are too much to lose to one key.
      if (event.key === "Escape" && !isMultiline) input.value = this.#committedText;
      if (event.key === "Escape" || event.key === "Enter") input.blur();
      if (event.key === "Enter") findAdjacentCell(input, event.shiftKey ? -1 : 1)?.focus();
    });
    element.addEventListener("paste", (event) => {
      // An <input> would join a block of cells into one line.
      const text = event.clipboardData?.getData("text/plain").replace(/\r?\n$/, "") ?? "";
      if (input.readOnly || !CELL_ID.test(input.dataset.id ?? "") || !/[\t\n]/.test(text)) return;
      event.preventDefault();
      input.value = this.#committedText;
      onCommit(text.normalize().replace(/[^\S\t\n]*([\t\n]|^|$)[^\S\t\n]*/g, "$1"));
      input.blur();
    });
  }

  get hasUncommittedText(): boolean {
    return this.#isEditing && this.#input.value !== this.#committedText;
  }

  /** Shows the module's `value`, unless the user is editing. */
  setValue(value: string): void {
    const input = this.#input;
    const isChanged = input.value !== value;
    if (input.defaultValue !== value) input.defaultValue = value;
    if (this.#isEditing) return;
    if (isChanged) input.value = value;
    if (isChanged && input === document.activeElement) input.select();
    this.#committedText = input.value;
  }

  commit(): void {
    if (!this.hasUncommittedText) return;
    this.#committedText = this.#input.value;
    this.#onCommit(this.#committedText.normalize().trim());
  }
}
