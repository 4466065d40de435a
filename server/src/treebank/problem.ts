// What every reader reports about the text that it was given.

/** A half-open range of UTF-16 offsets. */
export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/** A fault in a text. Its code names a rule of the lint table, which gives the severity. */
export interface Problem<Code extends string = string> extends TextRange {
  readonly code: Code;
  readonly message: string;
}

/** Bad input that ends a job. The message is for the user, and is shown without a stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";
}
