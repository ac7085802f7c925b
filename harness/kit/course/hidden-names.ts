// A setting that names a file which the kit lacks would give its name away, and may stop the runner.

import { posix } from 'node:path';
import { jsonIn } from '../../compile/languages/node/config.ts';
import { scriptParserFor } from '../../compile/languages/node/parser.ts';
import { bytesOf, type SourceFile, textOf } from '../../compile/source.ts';
import { walkSyntax } from '../../compile/syntax.ts';
import { isScript } from '../../course/suite.ts';
import { matcherOf } from '../../problem/course-files.ts';
import { asJson } from '../part.ts';

/** Whether a path or a glob stands only for files that are kept back. */
export type IsHidden = (text: string) => boolean;

/** A setting may give a path from any folder. */
export function hiddenAmong(withheld: string[], present: string[]): IsHidden {
  const fromTop = (key: string): string => key.replace(/^(\.\.?\/)+/, '');
  return (text) => {
    const path = fromTop(posix.normalize(text.replace(/^(--?[\w-]+=)?(<rootDir>\/?)?/, '')));
    if (path === '') return false;
    const fits = matcherOf([path, `**/${path}`]);
    const isMeant = (key: string): boolean => fits(fromTop(key)) || path.endsWith(`/${fromTop(key)}`);
    return withheld.some(isMeant) && !present.some(isMeant);
  };
}

/** A list that is left empty goes too, so that its default applies. */
export function valueWithout(value: unknown, isHidden: IsHidden): unknown {
  if (Array.isArray(value)) {
    const kept = value.filter((each) => typeof each !== 'string' || !isHidden(each));
    return kept.length === 0 && value.length > 0 ? undefined : kept.map((each) => valueWithout(each, isHidden));
  }
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, valueWithout(each, isHidden)]));
}

async function scriptWithout(text: string, isHidden: IsHidden): Promise<string> {
  const cuts: [from: number, to: number][] = [];
  await walkSyntax(await scriptParserFor('any.ts'), text, ({ name, from, to, node }, around) => {
    if (name === 'String' && around.at(-1) === 'ArrayExpression' && isHidden(text.slice(from + 1, to - 1)))
      cuts.push([from, node.nextSibling?.name === ',' ? node.nextSibling.to : to]);
  });
  return cuts.reduceRight((rest, [from, to]) => rest.slice(0, from) + rest.slice(to), text);
}

/** A file of settings, without the hidden files in its lists. */
export async function settingsWithout(file: SourceFile, isHidden: IsHidden): Promise<string | Buffer> {
  if (file.key.endsWith('.json')) return asJson(valueWithout(jsonIn(file), isHidden));
  const isConfig = isScript(file.key) && /(\.(config|conf|workspace)|rc|jasmine)\.\w+$/.test(file.key);
  return isConfig ? scriptWithout(textOf(file), isHidden) : bytesOf(file);
}
