// Which project is open, as the address says. The first edit of an example or a link starts a new draft, so opening
// something never writes over anything.
import { notify } from "../dom.js";
import { EXAMPLES, WELCOME } from "../lessons/examples.js";
import { LESSONS, lessonProject } from "../lessons/lessons.js";
import { type Project, project } from "../project.js";
import type { Session } from "../session.js";
import { asFailure } from "../worker/client.js";
import { listDrafts, saveDraft } from "./drafts.js";
import { readFile } from "./files.js";
import { isLink, readLink } from "./link.js";

interface Found {
  project: Project;
  id?: string;
}

async function latestDraft(): Promise<Found> {
  return (await listDrafts())[0] ?? { project: WELCOME };
}

async function find(fragment: string): Promise<Found> {
  if (isLink(fragment)) return { project: await readLink(fragment) };
  const [kind, name] = fragment.split("=");
  const lesson = kind === "lesson" && LESSONS.find(({ id }) => id === name);
  const example = kind === "example" && EXAMPLES.find(({ id }) => id === name);
  if (lesson) return { project: lessonProject(lesson) };
  if (example) return { project: example.project };
  if (kind !== "draft") return latestDraft();
  const draft = (await listDrafts()).find(({ id }) => id === name);
  if (!draft) throw new Error("That draft is not in this browser. To send one elsewhere, use Share.");
  return draft;
}

export class Library {
  private draftId: string | undefined;
  private saved: Project | undefined;
  private hasWarned = false;

  /** `flush` hands the session any edit that it has not seen yet. */
  constructor(
    private readonly session: Session,
    private readonly flush: () => void,
  ) {
    session.project.watch((current) => current !== this.saved && this.save(current));
    addEventListener("hashchange", () => this.follow());
    addEventListener("beforeunload", flush);
    document.addEventListener("visibilitychange", flush);
  }

  get openDraft(): string | undefined {
    return this.draftId;
  }

  /** Opens what the address names, or else the latest draft. */
  async follow(): Promise<void> {
    const fragment = location.hash.slice(1);
    const found = await find(fragment).catch((error: unknown) => {
      notify(asFailure(error).message);
      return latestDraft();
    });
    if (fragment === location.hash.slice(1)) this.show(found);
  }

  go(fragment: string): void {
    this.flush();
    if (location.hash === `#${fragment}`) void this.follow();
    else location.hash = fragment;
  }

  /** Opens a project that has no address, as a new draft. */
  start(started: Project): void {
    this.show({ project: started });
    history.pushState(null, "");
    this.save(started);
  }

  async openFile(file: File): Promise<void> {
    try {
      const source = await readFile(file, this.session.tracer);
      this.start(project(file.name, source, this.session.project.value.stages));
    } catch (error) {
      notify(`Cannot open ${file.name}: ${asFailure(error).message}`);
    }
  }

  private show({ project: shown, id }: Found): void {
    this.flush();
    this.draftId = id;
    this.saved = shown;
    this.session.open(shown);
  }

  private save(current: Project): void {
    this.saved = current;
    this.draftId ??= Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
    if (location.hash !== `#draft=${this.draftId}`) history.replaceState(null, "", `#draft=${this.draftId}`);
    saveDraft(this.draftId, current).catch(() => {
      if (!this.hasWarned) notify("This browser would not store the draft. Use Share to keep it.");
      this.hasWarned = true;
    });
  }
}
