// The page's side of a worker. The worker starts when it is first needed, and again after it stops.
import wasmUrl from "passlab/passlab.wasm?url";
import type { Diagnostic } from "passlab";
import type { Service } from "./service.js";

export interface Failure {
  message: string;
  diagnostics: Diagnostic[];
}

export type Reply = { id: number; value?: unknown; failure?: Failure } | { lock: string };

/** The worker was cancelled or died before it answered. */
export class Stopped extends Error {}

/** Any rejection of a call, or of the page's own code, in one shape. */
export const asFailure = (error: unknown): Failure => ({
  message: (error as Error).message,
  diagnostics: (error as Partial<Failure>).diagnostics ?? [],
});

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`The WebAssembly module could not be loaded: HTTP ${response.status}.`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Client {
  /** Called when the worker has stopped by itself. */
  onDeath: (() => void) | undefined;
  private worker: Worker | undefined;
  private readonly pending = new Map<
    number,
    { since: number; resolve(value: unknown): void; reject(why: unknown): void }
  >();
  private calls = 0;

  constructor(private readonly name: string) {}

  /** For how many milliseconds the oldest call has gone unanswered. */
  get waiting(): number {
    const [oldest] = this.pending.values();
    return oldest ? performance.now() - oldest.since : 0;
  }

  call<Method extends keyof Service>(method: Method, ...values: Parameters<Service[Method]>) {
    const [worker, id] = [(this.worker ??= this.start()), this.calls++];
    return new Promise((resolve, reject) => {
      this.pending.set(id, { since: performance.now(), resolve, reject });
      (compiled ??= compile()).then(
        (wasm) => worker.postMessage({ id, method, values, wasm }),
        (error: unknown) => {
          compiled = undefined;
          this.pending.delete(id);
          reject(error);
        },
      );
    }) as Promise<Awaited<ReturnType<Service[Method]>>>;
  }

  stop(reason = "Cancelled."): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.pending.values()) reject(new Stopped(reason));
    this.pending.clear();
  }

  private start(): Worker {
    const worker = new Worker(new URL("./main.ts", import.meta.url), { type: "module" });
    const died = () => {
      if (this.worker !== worker) return;
      this.stop(`The ${this.name} stopped unexpectedly.`);
      this.onDeath?.();
    };
    worker.onerror = died;
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      // A worker that is killed sends no event, but it does let go of its lock.
      if ("lock" in data) return void navigator.locks.request(data.lock, died);
      const call = this.pending.get(data.id);
      this.pending.delete(data.id);
      if (data.failure) call?.reject(data.failure);
      else call?.resolve(data.value);
    };
    return worker;
  }
}
