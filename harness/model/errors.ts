/** Wrong usage or a broken problem: something the user can put right. Never a solution's fault. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  readonly fix: string;

  constructor(message: string, fix: string) {
    super(message);
    this.fix = fix;
  }
}

/** The judge or its machine failed. Never a solution's fault either. */
export class JudgeError extends Error {
  override readonly name: string = 'JudgeError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** With its fix, if it has one. For an error that is shown as a judge error, in place of ending the command. */
export function explanationOf(error: unknown): string {
  return error instanceof InputError ? `${error.message} ${error.fix}` : messageOf(error);
}
