// Moves bytes to and from the C library. The layouts read here are those of core/passlab.h under wasm32.
import { type Diagnostic, type ErrorCode, failure, PasslabError } from "./error.js";

/** MLIR text, or its UTF-8 bytes. */
export type Source = string | Uint8Array;

type Export = (...values: number[]) => number;

/** A PasslabResult. `bytes` and `details` point into the module's memory, and last until the frame ends. */
export interface Outcome {
  bytes: Uint8Array;
  log: string;
  diagnostics: Diagnostic[];
  details: number;
}

const CODES: ErrorCode[] = ["invalid-ir", "bad-option", "pass-failed", "run-failed", "assertion-failed", "limit"];
const SEVERITIES = ["error", "warning", "remark"] as const;
const MAX_INPUT_BYTES = 256 << 20;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

/** One call's view of the module. What it allocates is freed when the call ends. */
export class Frame {
  private readonly blocks: number[] = [];
  private readonly results: number[] = [];

  constructor(private readonly exports: WebAssembly.Exports) {}

  /** Views of it go stale whenever the module allocates. */
  get buffer(): ArrayBuffer {
    return (this.exports.memory as WebAssembly.Memory).buffer;
  }

  /** Calls an export, by its name without "passlab_". */
  invoke(name: string, ...values: number[]): number {
    return (this.exports[`passlab_${name}`] as Export)(...values) >>> 0;
  }

  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.invoke("allocate", size + 1) : 0;
    if (!address) throw failure("limit", "ran out of memory");
    this.blocks.push(address);
    return address;
  }

  /** Copies bytes in, with a zero byte after them. */
  putBytes(view: ArrayBufferView): number {
    const address = this.allocate(view.byteLength);
    const target = new Uint8Array(this.buffer, address, view.byteLength + 1);
    target.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
    target[view.byteLength] = 0;
    return address;
  }

  putString(text: string): number {
    return this.putBytes(encoder.encode(text));
  }

  /** A struct or array of 32-bit fields. */
  putWords(words: readonly number[]): number {
    return this.putBytes(Uint32Array.from(words));
  }

  putStrings(texts: readonly string[]): number {
    return this.putWords(texts.map((text) => this.putString(text)));
  }

  /** A PasslabSource. */
  putSource(source: Source, name?: string): number {
    if (typeof source !== "string" && !ArrayBuffer.isView(source))
      throw failure("bad-option", "the source is not a string or bytes");
    if (source.length > MAX_INPUT_BYTES) throw failure("limit", "the input is larger than the limit of 256 MB");
    const text = typeof source === "string" ? this.putText(source) : [this.putBytes(source), source.byteLength];
    return this.putWords([...text, name === undefined ? 0 : this.putString(name)]);
  }

  // Encodes in place, which needs no second copy as long as the text is nearly all ASCII.
  private putText(text: string): [address: number, size: number] {
    const room = text.length + 4096;
    const address = this.allocate(room);
    const { read, written } = encoder.encodeInto(text, new Uint8Array(this.buffer, address, room));
    if (read === text.length) {
      new Uint8Array(this.buffer)[address + written] = 0;
      return [address, written];
    }
    const bytes = encoder.encode(text);
    return [this.putBytes(bytes), bytes.length];
  }

  word(address: number, index = 0): number {
    return new DataView(this.buffer).getUint32(address + 4 * index, true);
  }

  /** The bytes of the PasslabText whose fields start at word `index`. */
  bytesAt(address: number, index = 0): Uint8Array {
    return new Uint8Array(this.buffer, this.word(address, index), this.word(address, index + 1));
  }

  /** A C string. */
  stringAt(address: number): string {
    const bytes = new Uint8Array(this.buffer, address);
    return decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Calls an export that gives a PasslabResult, and throws if it failed. */
  call(name: string, ...values: number[]): Outcome {
    const result = this.invoke(name, ...values);
    if (!result) throw failure("limit", "ran out of memory");
    this.results.push(result);
    const diagnostics = this.readDiagnostics(this.word(result, 5), this.word(result, 6));
    const [bytes, log] = [this.bytesAt(result, 1), decode(this.bytesAt(result, 3))];
    const code = CODES[this.word(result) - 1];
    if (code) throw new PasslabError(code, diagnostics, log, decode(bytes));
    return { bytes, log, diagnostics, details: this.word(result, 7) };
  }

  private readDiagnostics(first: number, count: number): Diagnostic[] {
    const diagnostics: Diagnostic[] = [];
    for (let address = first; address < first + 20 * count; address += 20) {
      const note = {
        message: decode(this.bytesAt(address, 3)),
        line: this.word(address, 1),
        column: this.word(address, 2),
      };
      const severity = SEVERITIES[this.word(address)];
      if (severity) diagnostics.push({ severity, ...note, notes: [] });
      else diagnostics.at(-1)?.notes.push(note);
    }
    return diagnostics;
  }

  release(): void {
    for (const result of this.results) this.invoke("free", result);
    for (const block of this.blocks) this.invoke("release", block);
  }
}

/** The module's instance. One that was left in the middle of a call is replaced by a new one. */
export class Core {
  /** Set during a call that reports progress; giving false cancels it. */
  onProgress: ((done: number, total: number) => boolean) | undefined;
  private exports: WebAssembly.Exports | undefined;
  private isAbandoned = false;

  constructor(private readonly module: WebAssembly.Module) {}

  private imports(): WebAssembly.Imports {
    const frame = () => new Frame(this.exports as WebAssembly.Exports);
    return {
      passlab: {
        abandon: (reason: number) => {
          this.isAbandoned = true;
          throw failure("limit", frame().stringAt(reason));
        },
        now: () => performance.now(),
        progress: (done: number, total: number) => Number(this.onProgress?.(done, total) ?? true),
      },
    };
  }

  private adopt({ exports }: WebAssembly.Instance): WebAssembly.Exports {
    this.exports = exports;
    (exports._initialize as Export | undefined)?.();
    return exports;
  }

  async start(): Promise<this> {
    this.adopt(await WebAssembly.instantiate(this.module, this.imports()));
    return this;
  }

  /** Runs `work` with a frame, and frees all that it allocated. */
  frame<T>(work: (frame: Frame) => T): T {
    const frame = new Frame(this.exports ?? this.adopt(new WebAssembly.Instance(this.module, this.imports())));
    try {
      return work(frame);
    } catch (error) {
      this.isAbandoned ||= !(error instanceof PasslabError);
      const overflowed = error instanceof RangeError && /call stack/i.test(error.message);
      throw overflowed ? failure("limit", "the input nests too deeply for this host's stack") : error;
    } finally {
      if (this.isAbandoned) this.exports = undefined;
      else frame.release();
      this.isAbandoned = false;
    }
  }
}
