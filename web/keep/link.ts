// A project in an address: "#v1=", then its JSON, deflated, in base64url. Browsers never send a fragment to a server.
import { isProject, type Project } from "../project.js";

const VERSION = "v1";
const MAX_BYTES = 64 << 20;

export const isLink = (fragment: string): boolean => /^v\d+=/.test(fragment);

export async function linkTo(project: Project): Promise<string> {
  const deflated = new Blob([JSON.stringify(project)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${VERSION}=${text}`, location.href).href;
}

async function inflate(text: string): Promise<string> {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  let size = 0;
  // A short link can unpack to any size.
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, stream) => ((size += chunk.length) > MAX_BYTES ? stream.error() : stream.enqueue(chunk)),
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limiter),
  ).text();
}

export async function readLink(fragment: string): Promise<Project> {
  const [version, text = ""] = fragment.split("=");
  if (version !== VERSION) throw new Error("This link was made by a newer passlab.");
  const project: unknown = await inflate(text)
    .then(JSON.parse)
    .catch(() => undefined);
  if (!isProject(project)) throw new Error("This link is damaged, cut short or too large.");
  return project;
}
