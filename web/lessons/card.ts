// The text of the open lesson, above its example.
import { type Child, fill, h } from "../dom.js";
import type { Session } from "../session.js";
import { LESSONS } from "./lessons.js";

/** Backquotes set code. */
const prose = (text: string): Child[] =>
  text.split("`").map((piece, index) => (index % 2 ? h("code", {}, piece) : piece));

export function lessonCard(session: Session): HTMLElement {
  const card = h("details", { class: "lesson", open: true, hidden: true });
  session.opened.watch(() => {
    const index = LESSONS.findIndex(({ id }) => id === session.project.value.lesson);
    const [lesson, next] = [LESSONS[index], LESSONS[index + 1]];
    card.hidden = !lesson;
    card.open = true;
    if (!lesson) return;
    fill(
      card,
      h(
        "summary",
        {},
        h("b", {}, lesson.title),
        h("span", { class: "quiet" }, ` Lesson ${index + 1} of ${LESSONS.length}`),
      ),
      ...lesson.paragraphs.map((paragraph) => h("p", {}, ...prose(paragraph))),
      h("p", { class: "try" }, h("b", {}, "Try it. "), ...prose(lesson.task)),
      next && h("a", { href: `#lesson=${next.id}` }, `Next: ${next.title}`),
    );
  });
  return card;
}
