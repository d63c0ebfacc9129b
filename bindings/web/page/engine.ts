/** The page's side of the worker. One job runs at a time, and a new one replaces it. */

import type { Field } from "./form.js";
import type { Jobs } from "./jobs.js";
import { Refusal } from "./refusal.js";

export type Request = { module: WebAssembly.Module; job: keyof Jobs; input: unknown };
export type Reply = { output: unknown } | { error: string; field?: Field; isFatal: boolean };

/** A job was cancelled or replaced. */
export class Dropped extends Error {}

/** A replaced job may run this long, since ending it also ends what the worker has remembered. */
const PATIENCE_MS = 1200;

/** WebAssembly cannot be interrupted, so its worker has to go. */
const ENDED: Reply = { error: "cancelled", isFatal: true };

interface Ticket {
  job: keyof Jobs;
  input: unknown;
  resolve: (output: unknown) => void;
  reject: (error: Error) => void;
}

export class Engine {
  readonly #module: WebAssembly.Module;
  #worker: Worker | undefined;
  #running: Ticket | undefined;
  #waiting: Ticket | undefined;
  #deadline: number | undefined;

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  static async load(): Promise<Engine> {
    const response = await fetch("nextpiece_bg.wasm");
    return new Engine(await WebAssembly.compile(await response.arrayBuffer()));
  }

  ask<J extends keyof Jobs>(job: J, input: Parameters<Jobs[J]>[0]): Promise<ReturnType<Jobs[J]>> {
    return new Promise((resolve, reject) => {
      this.cancel();
      this.#waiting = { job, input, resolve: resolve as Ticket["resolve"], reject };
      if (!this.#running) this.#startNext();
    });
  }

  /** Drops the job, and ends it at once. */
  halt(): void {
    this.cancel();
    if (this.#running) this.#finish(ENDED);
  }

  /** Drops the job, and ends it unless it is nearly done. */
  cancel(): void {
    for (const ticket of [this.#running, this.#waiting]) ticket?.reject(new Dropped());
    this.#waiting = undefined;
    if (!this.#running) return;
    this.#deadline ??= setTimeout(() => {
      this.#finish(ENDED);
    }, PATIENCE_MS);
  }

  #startNext(): void {
    [this.#running, this.#waiting] = [this.#waiting, undefined];
    if (!this.#running) return;
    const { job, input } = this.#running;
    (this.#worker ??= this.#spawn()).postMessage({ module: this.#module, job, input } satisfies Request);
  }

  #spawn(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker === this.#worker) this.#finish(data);
    };
    worker.onerror = () => {
      if (worker === this.#worker) this.#finish({ error: "the worker failed; reload the page", isFatal: true });
    };
    return worker;
  }

  #finish(reply: Reply): void {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    if ("output" in reply) this.#running?.resolve(reply.output);
    else this.#running?.reject(new Refusal(reply.error, reply.field));
    if ("isFatal" in reply && reply.isFatal) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    this.#startNext();
  }
}
