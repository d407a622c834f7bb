// A worker: answers each message with a method of the service.
import { load, PasslabError } from "passlab";
import type { Reply } from "./client.js";
import { makeService, type Service } from "./service.js";

interface Request {
  id: number;
  method: keyof Service;
  values: unknown[];
  wasm: WebAssembly.Module;
}

const reply = (message: Reply) => postMessage(message);
let service: Promise<Service> | undefined;

onmessage = async ({ data: { id, method, values, wasm } }: MessageEvent<Request>) => {
  try {
    const methods = await (service ??= load({ wasm }).then(makeService));
    reply({ id, value: await (methods[method] as (...values: unknown[]) => unknown)(...values) });
  } catch (error) {
    const diagnostics = error instanceof PasslabError ? error.diagnostics : [];
    reply({ id, failure: { message: (error as Error).message, diagnostics } });
  }
};

// Only secure contexts have locks.
if ("locks" in navigator) {
  const lock = crypto.randomUUID();
  navigator.locks.request(lock, () => new Promise(() => reply({ lock }))).catch(() => undefined);
}
