import { unpackAhead } from '../problem/load-problem.ts';

/** Keeps a zip unpacked while a call reads it, and its latest version for the next call. */
export class HeldZips {
  readonly #workspace: string;
  readonly #latest = new Map<string, () => void>();
  #isReleased = false;

  constructor(workspace: string) {
    this.#workspace = workspace;
  }

  /** A reference that is not to a zip needs nothing. */
  async during<T>(references: string[], work: () => Promise<T>): Promise<T> {
    const holds: (() => void)[] = [];
    try {
      for (const reference of references) {
        const letGo = await unpackAhead(reference, this.#workspace);
        if (!letGo) continue;
        holds.push(letGo);
        await this.#keepLatest(reference);
      }
      return await work();
    } finally {
      for (const letGo of holds) letGo();
    }
  }

  async #keepLatest(reference: string): Promise<void> {
    const letGo = await unpackAhead(reference, this.#workspace);
    this.#latest.get(reference)?.();
    if (letGo) this.#latest.set(reference, letGo);
    else this.#latest.delete(reference);
    if (this.#isReleased) this.release();
  }

  release(): void {
    this.#isReleased = true;
    for (const letGo of this.#latest.values()) letGo();
    this.#latest.clear();
  }
}
