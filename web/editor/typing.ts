// Completion and search. Nobody needs them before an editor has the focus, so this file loads then.
import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { OpInfo } from "passlab";

export function typingAids(ops: () => Map<string, OpInfo>): Extension {
  function complete(context: CompletionContext) {
    const word = context.matchBefore(/(?<=(?:^|=|\{)\s*"?)[a-z_][\w.]*/);
    if (!word && !context.explicit) return null;
    const options = [...ops()].map(([label, { summary }]) => ({ label, info: summary }));
    return { from: word?.from ?? context.pos, options, validFor: /^[\w.]*$/ };
  }
  return [autocompletion({ override: [complete], icons: false }), keymap.of(searchKeymap)];
}
