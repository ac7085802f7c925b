// The commands that a statement defines for itself. One with an empty body is how authors hide their notes.
import type { Macro, Node } from '@unified-latex/unified-latex-types';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import { argument, parseLatex } from './latex-syntax.ts';

/** Definitions may call each other without end. */
const MOST_EXPANSIONS = 500;
const LONGEST_EXPANSION = 10_000;
const DEFINERS = ['newcommand', 'renewcommand', 'providecommand'];

interface Definition {
  arity: number;
  body: string;
  /** Of the first argument, where that is optional. */
  fallback?: string;
}

/** `waiting` has the nodes that are yet to be read, the next one last. This takes them up to the first that `isEnd`. */
function takeThrough(waiting: Node[], isEnd: (node: Node) => boolean): Node[] {
  return waiting.splice(Math.max(0, waiting.findLastIndex(isEnd))).reverse();
}

const isSign = (node: Node | undefined, sign: string): boolean => node?.type === 'string' && node.content === sign;
const unbraced = (node: Node | undefined): string => printRaw(node?.type === 'group' ? node.content : (node ?? []));

function takeArgument(waiting: Node[], fallback?: string): string {
  if (fallback === undefined) return unbraced(takeThrough(waiting, ({ type }) => type !== 'whitespace').at(-1));
  if (!isSign(waiting.at(-1), '[')) return fallback;
  return printRaw(takeThrough(waiting, (node) => isSign(node, ']')).slice(1, -1));
}

export class Definitions {
  /** The same in TeX, for formulas. */
  preamble = '';
  readonly #known = new Map<string, Definition>();
  #expansions = 0;

  /** Records a definition, or puts a defined command's body in its place. False for any other command. */
  take(macro: Macro, waiting: Node[]): boolean {
    const definition = this.#known.get(macro.content);
    if (definition && ++this.#expansions <= MOST_EXPANSIONS) {
      const { arity, body, fallback } = definition;
      const given = Array.from({ length: arity }, (_, at) => takeArgument(waiting, at === 0 ? fallback : undefined));
      const filled = body.replace(/#(\d)/g, (_, place) => given[place - 1] ?? '');
      if (filled.length > LONGEST_EXPANSION)
        throw new Error(`\\${macro.content} gives over ${LONGEST_EXPANSION} characters`);
      waiting.push(...parseLatex(filled).reverse());
    } else if (macro.content === 'def') {
      const [name, ...rest] = takeThrough(waiting, ({ type }) => type === 'group');
      const arity = rest.filter((node) => isSign(node, '#')).length;
      this.#define(printRaw(name ?? []), { arity, body: unbraced(rest.at(-1)) });
    } else if (DEFINERS.includes(macro.content)) {
      const raw = (place: number): string => printRaw(argument(macro, place));
      const fallback = macro.args?.[4]?.openMark ? raw(4) : undefined;
      this.#define(raw(2).trim(), { arity: Number(raw(3)) || 0, body: raw(-1), fallback });
    } else return false;
    return true;
  }

  #define(name: string, definition: Definition): void {
    const arity = Math.min(9, definition.arity);
    this.#known.set(name.slice(1), { ...definition, arity });
    const parameters = Array.from({ length: arity }, (_, at) => `#${at + 1}`);
    this.preamble += `\\def${name}${parameters.join('')}{${definition.body}}`;
  }
}
