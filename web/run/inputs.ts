// The editable inputs of a run.
import type { Input, Tensor } from "passlab";
import { counted, fill, h } from "../dom.js";

const MAX_FIELDS = 40;

/** `tensor` is the exact value, such as a NaN with its payload, until the text is edited. */
export interface Field {
  text: string;
  tensor?: Tensor;
}

export class Inputs {
  readonly element = h("div", { class: "inputs" });
  private types: string[] = [];
  private fields: Field[] = [];

  get values(): (Input | undefined)[] {
    return this.types.map((_, index) => this.fields[index]?.tensor ?? (this.fields[index]?.text.trim() || undefined));
  }

  /** A field lasts for as long as its argument's type does. */
  setTypes(types: string[]): void {
    if (types.join() === this.types.join()) return;
    const kept = types.map(
      (type, index) => ((this.types[index] ?? type) === type && this.fields[index]) || { text: "" },
    );
    this.types = types;
    this.set(kept);
  }

  reset(fields: Field[]): void {
    this.types = [];
    this.set(fields);
  }

  /** Fills the blank fields with the values that were drawn for them. */
  complete(drawn: Field[]): void {
    const values = this.values;
    if (values.includes(undefined))
      this.set(drawn.map((field, index) => (values[index] && this.fields[index]) || field));
  }

  set(fields: Field[]): void {
    this.fields = fields;
    const rows = this.types.slice(0, MAX_FIELDS).map((type, index) => {
      const input = h("input", {
        value: fields[index]?.text,
        placeholder: fields[index]?.tensor ? "too large to show; type to replace" : "random",
        spellcheck: "false",
        "data-key": `input ${index}`,
        oninput: () => (this.fields[index] = { text: input.value }),
      });
      return h("label", {}, h("code", {}, `#${index} `, h("span", { class: "tok-type" }, type)), input);
    });
    const hidden = this.types.length - MAX_FIELDS;
    fill(this.element, ...rows, hidden > 0 && h("small", {}, `and ${counted(hidden, "more input")}, drawn at random`));
  }
}
