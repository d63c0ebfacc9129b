import type { Field } from "./form.js";

/** A job could not be done, most often because of what is in one field. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly field?: Field,
  ) {
    super(message);
  }
}
