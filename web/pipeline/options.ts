// The controls for a pass's options.
import type { PassOption } from "passlab";
import { checkbox, h, select } from "../dom.js";
import type { Stage } from "../project.js";

export function optionControl(option: PassOption, { options }: Stage, onchange: (options: Stage["options"]) => void) {
  const value = options[option.name] ?? option.default;
  const props = { "data-key": `option ${option.name}`, title: option.summary };
  const set = (chosen: string) => {
    const changed = { ...options, [option.name]: chosen };
    if (chosen === option.default) delete changed[option.name];
    onchange(changed);
  };
  if (option.type === "boolean")
    return checkbox(option.name, /^(true|1)$/i.test(value), (checked) => set(String(checked)), props);
  const control =
    option.type === "choice"
      ? select(option.choices, value, set, props)
      : h("input", {
          type: option.type === "integer" ? "number" : "text",
          value,
          onchange: ({ target }) => set((target as HTMLInputElement).value || option.default),
          ...props,
        });
  return h("label", { class: "field" }, option.name, control);
}
