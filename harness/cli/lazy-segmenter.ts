// What the bundle has for Intl.Segmenter. string-width and wrap-ansi make one as they load, and most runs use none.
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
