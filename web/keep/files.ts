// Files in and out.
import { h } from "../dom.js";
import type { Client } from "../worker/client.js";

const MAX_BYTES = 256 << 20;

export function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** MLIR text, from a text file or a .tosa file. */
export async function readFile(file: File, worker: Client): Promise<string> {
  if (file.size > MAX_BYTES) throw new Error("it is larger than the limit of 256 MB");
  const head = await file.slice(0, 8).arrayBuffer();
  const magic = String.fromCharCode(...new Uint8Array(head));
  if (magic.startsWith("ML\xefR")) throw new Error("it is MLIR bytecode; convert it to text with mlir-opt");
  const isTosa = /\.tosa$/i.test(file.name) || magic.slice(4) === "TOSA";
  return isTosa ? worker.call("fromTosa", new Uint8Array(await file.arrayBuffer())) : file.text();
}

export function onFileDrop(open: (file: File) => void): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}

export function chooseFile(open: (file: File) => void): void {
  const input = h("input", { type: "file", onchange: () => input.files?.[0] && open(input.files[0]) });
  input.click();
}
