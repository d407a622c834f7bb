// Links output ops, in the diff or the graph, with the source lines that they came from.
import type { Session } from "../session.js";

function sourcesAt({ target }: Event): number[] {
  const listed = (target as Element).closest("[data-sources]")?.getAttribute("data-sources");
  return listed ? listed.split(" ").map(Number) : [];
}

/** Elements inside `container` list their lines in `data-sources`. */
export function linkToSource(session: Session, container: HTMLElement): void {
  container.addEventListener("mouseover", (event) => (session.litLines.value = sourcesAt(event)));
  container.addEventListener("mouseleave", () => (session.litLines.value = []));
  container.addEventListener("click", (event) => {
    const [line] = sourcesAt(event);
    if (line && (event.ctrlKey || event.metaKey)) session.shownLine.value = { line };
  });
  session.pointedLine.watch((line) => {
    for (const element of container.querySelectorAll(".lit")) element.classList.remove("lit");
    for (const element of container.querySelectorAll(`[data-sources~="${line}"]`)) element.classList.add("lit");
  });
}
