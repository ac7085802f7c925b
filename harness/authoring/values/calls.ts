// The input of a problem that names a function or class.
import { BadValue, readValue } from './read.ts';
import { writeValue } from './write.ts';

export interface Step {
  name: string;
  args: unknown[];
}

/** One call of a function; or of a constructor, and then of its object's methods. */
export interface Calls {
  isClass: boolean;
  steps: [Step, ...Step[]];
}

const isNames = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every((each) => typeof each === 'string');
const isLists = (value: unknown): value is unknown[][] => Array.isArray(value) && value.every(Array.isArray);

function valuesByLine(input: string): { value: unknown; line: number }[] {
  return input.split('\n').flatMap((text, index) => {
    try {
      return text.trim() === '' ? [] : [{ value: readValue(text, 'argument'), line: index + 1 }];
    } catch (error) {
      throw error instanceof BadValue ? new BadValue(error.message, index + 1) : error;
    }
  });
}

/** Throws a BadValue if the input is not a case for `name`. */
export function readCalls(input: string, name: string): Calls {
  const lines = valuesByLine(input);
  const [names, lists] = lines.map(({ value }) => value);
  // A function's first argument may be a list of strings too.
  const mayBeClass = /^\p{Lu}/u.test(name);
  const fits = lines.length === 2 && isLists(lists);
  if (!isNames(names) || (names[0] === name ? !mayBeClass && !fits : !mayBeClass || !fits))
    return { isClass: false, steps: [{ name, args: lines.map(({ value }) => value) }] };
  const [first = 1, last = 1] = [lines[0]?.line, lines.at(-1)?.line];
  if (names[0] !== name) throw new BadValue(`expected the list to start with "${name}", the class`, first);
  if (!fits || lists.length !== names.length)
    throw new BadValue(
      `expected a second and last line with ${names.length} lists of arguments, one for each name`,
      last,
    );
  return { isClass: true, steps: names.map((each, index) => ({ name: each, args: lists[index] })) as Calls['steps'] };
}

export function writeCalls({ isClass, steps }: Calls): string {
  const lines = isClass ? [steps.map(({ name }) => name), steps.map(({ args }) => args)] : steps[0].args;
  return lines.map((value) => `${writeValue(value)}\n`).join('');
}
