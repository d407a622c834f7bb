import { readdirSync, readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CommandError, writeOutput } from "./files.js";

const LOOPBACK = "127.0.0.1";
const DEFAULT_PORT = 8400;
const USAGE = `usage: passlab serve [--port PORT]

Serves the playground to this machine alone. The port is ${DEFAULT_PORT}, or any free one if that is taken.
`;
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Maps each URL path to its file. A request only ever picks from this list, so none can name another file. */
function listFiles(folder: string, prefix = "/", files = new Map<string, string>()): Map<string, string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) listFiles(join(folder, entry.name), `${prefix}${entry.name}/`, files);
    else if (entry.isFile()) files.set(prefix + entry.name, join(folder, entry.name));
  }
  return files;
}

function readPlayground(): Map<string, { type: string; body: Buffer }> {
  try {
    const files = [...listFiles(fileURLToPath(new URL("../web", import.meta.url)))];
    return new Map(
      files.map(([path, file]) => [path, { type: TYPES[extname(file)] ?? "text/plain", body: readFileSync(file) }]),
    );
  } catch {
    throw new CommandError("this copy has no playground; build it with 'make web'");
  }
}

function respondWith(files: ReturnType<typeof readPlayground>): RequestListener {
  return ({ method, url = "" }, response) => {
    const path = url.replace(/\?.*/, "");
    const file = files.get(path === "/" ? "/index.html" : path);
    if (method !== "GET" && method !== "HEAD") response.writeHead(405, { allow: "GET, HEAD" }).end();
    else if (!file) response.writeHead(404, { "content-type": "text/plain" }).end("Not found\n");
    else response.writeHead(200, { "content-type": file.type, "x-content-type-options": "nosniff" }).end(file.body);
  };
}

export async function main(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { port: { type: "string" }, help: { type: "boolean", short: "h" } } });
  if (values.help) return writeOutput("-", USAGE);
  if (values.port !== undefined && !(/^\d+$/.test(values.port) && Number(values.port) < 65536))
    throw new CommandError(`--port takes a number up to 65535, not '${values.port}'`);
  const server = createServer(respondWith(readPlayground()));
  const listen = (port: number) =>
    new Promise<void>((resolve, reject) => {
      server.once("error", ({ message }) => reject(new CommandError(`cannot serve on port ${port}: ${message}`)));
      server.listen(port, LOOPBACK, resolve);
    });
  await (values.port === undefined ? listen(DEFAULT_PORT).catch(() => listen(0)) : listen(Number(values.port)));
  const { address, port } = server.address() as AddressInfo;
  writeOutput("-", `The playground is at http://${address}:${port}/\n`);
}
