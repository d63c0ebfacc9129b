import { init } from "../src/index.js";
import type { Reply, Request } from "./engine.js";
import { jobs } from "./jobs.js";
import { Refusal } from "./refusal.js";

async function answer({ module, job, input }: Request): Promise<Reply> {
  try {
    await init(module);
    return { output: (jobs[job] as (input: unknown) => unknown)(input) };
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message, field: error.field, isFatal: false };
    // After a trap the module's memory cannot be trusted.
    return { error: `this could not be worked out here (${String(error)}); try less input`, isFatal: true };
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  postMessage(await answer(data));
};
