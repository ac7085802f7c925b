// Three of the command's dependencies make a segmenter as they load. The first takes 10 ms, and most runs use none.
export class LazySegmenter {
  readonly #args: ConstructorParameters<typeof Intl.Segmenter>;
  #real: Intl.Segmenter | undefined;

  constructor(...args: ConstructorParameters<typeof Intl.Segmenter>) {
    this.#args = args;
  }

  segment(text: string): Intl.Segments {
    this.#real ??= new globalThis.Intl.Segmenter(...this.#args);
    return this.#real.segment(text);
  }
}
