import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.ts';

const MANUAL = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

function tokensOf(page, ...types) {
  const tokens = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => void tokens.push(token));
  return tokens.filter(({ type }) => types.includes(type));
}

/** As GitHub makes them. */
const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function resolves(link, page) {
  const [path, anchor] = link.split('#');
  const target = path === '' ? page : join(dirname(page), path);
  return existsSync(join(ROOT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

const localLinksOf = (page) =>
  tokensOf(page, 'link', 'image')
    .map(({ href }) => href)
    .filter((href) => !URL.canParse(href));

test.each(['README.md', 'CHANGELOG.md', ...MANUAL])('every link and anchor in %s leads somewhere', (page) => {
  expect(localLinksOf(page).filter((link) => !resolves(link, page))).toEqual([]);
});

test('the README links to every page', () => {
  expect(localLinksOf('README.md')).toEqual(expect.arrayContaining(MANUAL));
});

test('every page that the source names exists', () => {
  const named = readdirSync(join(ROOT, 'harness'), { recursive: true })
    .filter((path) => /\.(ts|c|h|py)$/.test(path))
    .flatMap((path) => read(`harness/${path}`).match(/\bdocs\/[\w-]+\.md(#[\w-]+)?/g) ?? []);
  expect(named).not.toEqual([]);
  expect(named.filter((link) => !resolves(link, 'README.md'))).toEqual([]);
});
