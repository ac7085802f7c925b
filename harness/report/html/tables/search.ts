import { VERDICT_NAMES } from '../../../model/verdict.ts';
import { folded } from '../folding.ts';
import type { Row } from '../page-data.ts';

/** A shorter word must be the whole of a tag, or "Tim" would find every time limit. */
const SHORTEST_START = 4;

const wordsOf = (text: string): string[] =>
  folded(text)
    .split(/[\s,()]+/)
    .filter(Boolean);

/** What a row can be found by. */
function termsOf({ name, id = '', aliases = [], tags }: Row): Record<'names' | 'tags', string[]> {
  return { names: wordsOf([name, id, ...aliases].join(' ')), tags: wordsOf(tags.join(' ')) };
}

/** A whole class shares the domain of its email addresses, so that counts only after an @. */
const holds = (name: string, word: string): boolean =>
  (word.includes('@') ? name : name.replace(/@.*/, '')).includes(word);

/** A test of whether a row has every word of the search. */
export function searchFor(search: string): (row: Row) => boolean {
  const words = wordsOf(search);
  if (words.length === 0) return () => true;
  return (row) => {
    const { names, tags } = termsOf(row);
    return words.every((word) => {
      // Beside other words, a verdict's code may also be someone's name, as in "Ce Zhang".
      if (word in VERDICT_NAMES)
        return row.verdicts.some((verdict) => verdict === word) || (words.length > 1 && names.includes(word));
      const isTag = (tag: string): boolean => (word.length < SHORTEST_START ? tag === word : tag.startsWith(word));
      return names.some((name) => holds(name, word)) || tags.some(isTag);
    });
  };
}
