/** What Markdown and LaTeX are both read into. Tags mean what they do in HTML. */
export type Prose =
  | string
  | { tag: ContainerTag; children: Prose[]; start?: number; columns?: number }
  | { tag: 'a'; href: string; children: Prose[] }
  | { tag: 'img'; source: string; description: string }
  | { tag: 'math'; tex: string; isDisplayed: boolean }
  | { tag: 'pre'; text: string }
  | { tag: 'br' | 'hr' };

export const BLOCK_TAGS = ['h1', 'h2', 'h3', 'p', 'blockquote', 'ul', 'ol', 'li', 'table', 'tr', 'th', 'td'] as const;
export const INLINE_TAGS = ['strong', 'em', 'del', 'u', 'code', 'sub', 'sup', 'small'] as const;
export type ContainerTag = (typeof BLOCK_TAGS)[number] | (typeof INLINE_TAGS)[number];

export interface Statement {
  prose: Prose[];
  /** Its own definitions, as TeX that maths may use. */
  preamble?: string;
  /** What could not be shown as it was meant. */
  notes: string[];
}

export const within = (tag: ContainerTag, ...children: Prose[]): Prose => ({ tag, children });

export const hasTag = (prose: Prose | undefined, ...tags: string[]): boolean =>
  typeof prose === 'object' && tags.includes(prose.tag);

export const isBlock = (prose: Prose): boolean => hasTag(prose, ...BLOCK_TAGS, 'pre', 'hr');

export const isBlank = (prose: Prose): boolean => typeof prose === 'string' && prose.trim() === '';

/** Puts what lies between blocks into paragraphs, and drops the empty ones. */
export function inParagraphs(prose: Prose[]): Prose[] {
  const runs: Prose[][] = [[]];
  for (const each of prose) {
    if (isBlock(each)) runs.push([each], []);
    else runs.at(-1)?.push(each);
  }
  const isEmpty = (each: Prose): boolean =>
    isBlank(each) || hasTag(each, 'br') || (hasTag(each, 'p') && Object(each).children.length === 0);
  return runs.flatMap((run) => (run.every(isEmpty) ? [] : run.some(isBlock) ? run : within('p', ...run)));
}
