import { h, notices, notify } from "./dom.js";
import { sourcePanel } from "./editor/panel.js";
import { embeddedHeader, header } from "./header.js";
import { onFileDrop } from "./keep/files.js";
import { Library } from "./keep/library.js";
import { splitFlags } from "./pipeline/flags.js";
import { pipelinePanel } from "./pipeline/panel.js";
import { project } from "./project.js";
import { resultsPanel } from "./results.js";
import { Session } from "./session.js";
import { applyTheme } from "./theme.js";
import { asFailure } from "./worker/client.js";

const session = new Session();
const source = sourcePanel(session);
const main = h("main", {}, source.element, pipelinePanel(session), resultsPanel(session));

async function startPlayground(): Promise<void> {
  const library = new Library(session, source.flush);
  applyTheme();
  document.body.append(header(session, library, source.flush), main, notices);
  onFileDrop((file) => library.openFile(file));
  await library.follow();
}

/** Inside a <passlab-demo>, which stores nothing. */
async function startEmbedded(fields: URLSearchParams): Promise<void> {
  applyTheme(fields.get("theme"));
  document.body.className = "embedded";
  document.body.append(embeddedHeader(session), main, notices);
  const pipeline = await session.tracer
    .call("readFlags", splitFlags(fields.get("passes") ?? ""))
    .catch((error: unknown) => notify(asFailure(error).message));
  session.open({ ...project("Example", fields.get("source") ?? ""), ...pipeline });
}

const fields = new URLSearchParams(location.hash.slice(1));
await (fields.has("embed") ? startEmbedded(fields) : startPlayground());
