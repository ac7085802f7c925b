// The commands that a statement defines for itself. One with an empty body is how authors hide their notes.
import type { Argument, Macro, Node } from '@unified-latex/unified-latex-types';
import { gobbleArguments } from '@unified-latex/unified-latex-util-arguments';
import {
  createMacroExpander,
  LATEX_NEWCOMMAND,
  newcommandMacroToName,
  newcommandMacroToSpec,
  newcommandMacroToSubstitutionAst,
} from '@unified-latex/unified-latex-util-macros';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import { argument, parseLatex } from './latex-syntax.ts';

/** Definitions may call each other without end. */
const MOST_EXPANSIONS = 500;
const LONGEST_EXPANSION = 10_000;
const MOST_ARGUMENTS = 9;
/** Where the parser puts the number of arguments among those of `\newcommand`. */
const ARITY_PLACE = 3;
/** For a body that names more arguments than its command has. */
const BLANK_ARGUMENTS = Array<Argument>(MOST_ARGUMENTS).fill({
  type: 'argument',
  content: [],
  openMark: '{',
  closeMark: '}',
});

interface Definition {
  /** Its arguments, as xparse describes them. */
  signature: string;
  expand: (call: Macro) => Node[];
}

function checkedArity(arity: number): number {
  if (arity > MOST_ARGUMENTS) throw new Error(`a command is defined with over ${MOST_ARGUMENTS} arguments`);
  return arity;
}

export class Definitions {
  /** The same in TeX, for formulas. */
  preamble = '';
  readonly #known = new Map<string, Definition>();
  #expansions = 0;

  /**
   * Records a definition, or puts a defined command's body in its place. False for any other command.
   * `waiting` has the nodes that are yet to be read, the next one last.
   */
  take(macro: Macro, waiting: Node[]): boolean {
    const definition = this.#known.get(macro.content);
    if (definition && ++this.#expansions <= MOST_EXPANSIONS) this.#expand(macro, definition, waiting);
    else if (macro.content === 'def') this.#takeDef(waiting);
    else if (LATEX_NEWCOMMAND.has(macro.content) && macro.args?.at(-1)?.openMark) {
      const arity = checkedArity(Number(printRaw(argument(macro, ARITY_PLACE))) || 0);
      const body = newcommandMacroToSubstitutionAst(macro);
      this.#define(newcommandMacroToName(macro), arity, newcommandMacroToSpec(macro), body);
    } else return false;
    return true;
  }

  #expand(macro: Macro, { signature, expand }: Definition, waiting: Node[]): void {
    // The library takes the arguments from the front.
    const { args } = gobbleArguments(waiting.reverse(), signature);
    const expansion = printRaw(expand({ ...macro, args: [...args, ...BLANK_ARGUMENTS] }));
    if (expansion.length > LONGEST_EXPANSION)
      throw new Error(`\\${macro.content} gives over ${LONGEST_EXPANSION} characters`);
    // Parsed again, since an argument may bring the items of a list.
    waiting.reverse().push(...parseLatex(expansion).reverse());
  }

  /** unified-latex does not read `\def`: a name, then parameters up to the first group, which is the body. */
  #takeDef(waiting: Node[]): void {
    const bodyAt = waiting.findLastIndex(({ type }) => type === 'group');
    const [name, ...rest] = waiting.splice(Math.max(0, bodyAt)).reverse();
    const body = rest.at(-1);
    if (name?.type !== 'macro' || body?.type !== 'group') return;
    const arity = checkedArity(rest.filter((node) => node.type === 'string' && node.content === '#').length);
    this.#define(name.content, arity, 'm '.repeat(arity).trim(), body.content);
  }

  #define(name: string, arity: number, signature: string, body: Node[]): void {
    this.#known.set(name, { signature, expand: createMacroExpander(body) });
    const parameters = Array.from({ length: arity }, (_, at) => `#${at + 1}`);
    this.preamble += `\\def\\${name}${parameters.join('')}{${printRaw(body)}}`;
  }
}
