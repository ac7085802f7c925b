// What the author of a Markdown statement did not write for its readers.
import type { Marked } from 'marked';
import { parse } from 'yaml';
import { quietly } from '../../system/quietly.ts';

const FRONT_MATTER = /^---[ \t]*\r?\n(\w.*?)\n---[ \t]*(?:\r?\n|$)/s;
const OPENING = /(?<!\\)<!--/g;

/** Text between two rules is not front matter, unless it is a set of keys. */
export function withoutFrontMatter(text: string): string {
  const [whole = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  const keys = quietly(() => parse(yaml, { logLevel: 'error' }));
  return keys && typeof keys === 'object' ? text.slice(whole.length) : text;
}

/** Markdown ends a comment with its paragraph or block. Its author means it to last until `-->`, as in HTML. */
export function withoutComments(text: string, marked: Marked): string {
  const inCode = new Set<number>();
  const numbered = text.replace(OPENING, (opening, at) => `${opening}\uE000${at}\uE000`);
  marked.walkTokens(marked.lexer(numbered), ({ type, raw }) => {
    if (type !== 'code' && type !== 'codespan') return;
    for (const [, at] of raw.matchAll(/\uE000(\d+)\uE000/g)) inCode.add(Number(at));
  });
  let [kept, from] = ['', 0];
  for (const { index } of text.matchAll(OPENING)) {
    if (index < from || inCode.has(index)) continue;
    const end = text.indexOf('-->', index + 2);
    if (end < 0) throw new Error('a comment is never closed with -->. If <!-- is meant as text, write \\<!--');
    kept += text.slice(from, index);
    from = end + 3;
  }
  return kept + text.slice(from);
}
