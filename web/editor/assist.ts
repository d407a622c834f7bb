// What an editor knows about ops and values: it explains those under the pointer, and completes op names.
import { Compartment, type Extension } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { DialectInfo, OpInfo } from "passlab";
import { type Child, h } from "../dom.js";
import { recordedValueView } from "../run/values.js";
import type { Session } from "../session.js";
import { tokenAt } from "./definition.js";

const SHORT_NAMES: Record<string, string> = { module: "builtin.module", return: "func.return", call: "func.call" };
const MAX_VALUES = 4;

function opsByName(dialects: DialectInfo[]): Map<string, OpInfo> {
  const ops = new Map<string, OpInfo>();
  for (const { name, twin, ops: own } of dialects) {
    for (const op of own) {
      ops.set(op.name, op);
      if (op.hasTwin) ops.set(twin + op.name.slice(name.length), op);
    }
  }
  return ops;
}

const explain = (name: string, { summary, signature }: OpInfo) =>
  h("div", {}, h("b", {}, name), h("p", {}, summary), signature && h("code", {}, signature));

/** `editor` is 0 for the source, and 1 for the version that it is compared with. */
export function assistance(session: Session, editor: number): Extension {
  let ops = opsByName(session.catalog.value.dialects);
  session.catalog.watch(({ dialects }) => (ops = opsByName(dialects)));

  const aids = new Compartment();
  let loaded: Extension | undefined;
  async function addAids(view: EditorView): Promise<void> {
    loaded ??= (await import("./typing.js")).typingAids(() => ops);
    if (aids.get(view.state) !== loaded) view.dispatch({ effects: aids.reconfigure(loaded) });
  }

  function hover({ state: { doc } }: EditorView, position: number) {
    const token = tokenAt(doc, position);
    const word = token?.text.replaceAll('"', "") ?? "";
    const name = Object.hasOwn(SHORT_NAMES, word) ? (SHORT_NAMES[word] as string) : word;
    const [op, { number }] = [ops.get(name), doc.lineAt(position)];
    const recorded = session.values.value[editor] ?? [];
    // Over a use, that value; anywhere else, what the line computes.
    const used = recorded.findLast((value) => value.name === name && value.line <= number);
    const values = used ? [used] : recorded.filter(({ line }) => line === number).slice(0, MAX_VALUES);
    const parts: Child[] = [...(op ? [explain(name, op)] : []), ...values.map(recordedValueView)];
    if (!parts.length) return null;
    const create = () => ({ dom: h("div", { class: "hint" }, ...parts) });
    return { pos: token?.from ?? position, end: token?.to ?? position, above: true, create };
  }

  const showHint = (view: EditorView) => {
    activateHover(view, view.state.selection.main.head, 1);
    return true;
  };
  return [
    aids.of([]),
    EditorView.updateListener.of(
      ({ view }) => view.hasFocus && queueMicrotask(() => addAids(view).catch(() => undefined)),
    ),
    hoverTooltip(hover, { hideOnChange: true }),
    keymap.of([{ key: "Mod-i", run: showHint }]),
  ];
}
