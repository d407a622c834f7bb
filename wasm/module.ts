// Finding and compiling the WebAssembly module.
import { Core } from "./core.js";

/** Where the module is: a URL, its bytes, or the compiled module. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

async function readBytes(location: string | URL): Promise<BufferSource> {
  if (String(location).startsWith("file:")) {
    // In a variable, so that bundlers for the browser leave it alone.
    const name = "node:fs";
    const fs = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as typeof import("node:fs");
    return fs.readFileSync(new URL(location));
  }
  const response = await fetch(location);
  if (!response.ok) throw new Error(`cannot load ${String(location)}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

export async function loadCore(wasm: WasmSource = new URL("./passlab.wasm", import.meta.url)): Promise<Core> {
  if (typeof wasm === "string" || wasm instanceof URL) wasm = await readBytes(wasm);
  return new Core(wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm)).start();
}
