// Functions that mean nothing, as many as a class needs. One seed gives one structure, in any language and disguise.
import { seededChoices } from '../harness/authoring/choices.ts';
import { Random } from '../harness/authoring/random.ts';

export type Extension = 'ts' | 'js' | 'c' | 'cpp' | 'py' | 'java';

const STATEMENTS = 4;
const HEADS: Record<Extension, (name: string, a: string, b: string) => string> = {
  ts: (name, a, b) => `function ${name}(${a}: number, ${b}: number): number`,
  js: (name, a, b) => `function ${name}(${a}, ${b})`,
  c: (name, a, b) => `int ${name}(int ${a}, int ${b})`,
  cpp: (name, a, b) => `auto ${name}(int ${a}, int ${b})`,
  py: (name, a, b) => `def ${name}(${a}, ${b})`,
  java: (name, a, b) => `static int ${name}(int ${a}, int ${b})`,
};

/** A disguise changes every name and string, adds comments, and lays the code out in another way. */
export function madeUpFunction(seed: number, extension: Extension, isDisguised = false): string {
  const random = new Random(seededChoices(seed));
  const [name, a, b, text] = isDisguised ? [`other${seed}`, 'left', 'right', 'no'] : [`step${seed}`, 'a', 'b', 'yes'];
  const expression = (depth: number): string => {
    if (depth === 0) return random.pick([a, b, String(random.int(1, 9))]);
    const [left, right] = [expression(random.int(0, depth - 1)), expression(depth - 1)];
    return random.chance(0.2) ? `${name}(${left}, ${right})` : `(${left} ${random.pick('+-*/%&|^')} ${right})`;
  };
  const isPython = extension === 'py';
  const comment = isDisguised ? `  ${isPython ? '#' : '//'} My own work.` : '';
  const statement = (code: string): string[] => [`${code}${isPython ? '' : ';'}${comment}`];
  const block = (head: string, body: string[]): string[] => {
    const inner = body.map((line) => (isDisguised ? '\t' : '  ') + line);
    if (isPython) return [`${head}:`, ...inner];
    return [...(isDisguised ? [head, '{'] : [`${head} {`]), ...inner, '}'];
  };
  const body = Array.from({ length: STATEMENTS }, (_, place) => {
    const step = statement(`${random.pick([a, b])} ${random.pick(['=', '+=', '-=', '*='])} ${expression(2)}`);
    const condition = `${expression(1)} ${random.pick(['<', '>', '<=', '==', '!='])} ${expression(0)}`;
    return place % 2 === 0 ? step : block(`${random.pick(['if', 'while'])} (${condition})`, step);
  });
  const ending = statement(`return say("${text}", ${expression(1)})`);
  return `${block(HEADS[extension](name, a, b), [...body.flat(), ...ending]).join('\n')}\n`;
}

/** Eleven lines each, in a language with braces. Programs with different seeds have no function in common. */
export function madeUpFunctions(seed: number, count: number, extension: Extension, isDisguised = false): string[] {
  const functions = Array.from({ length: count }, (_, place) =>
    madeUpFunction(1000 * seed + place, extension, isDisguised),
  );
  return isDisguised ? functions.reverse() : functions;
}
