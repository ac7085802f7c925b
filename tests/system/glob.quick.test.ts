import { expect, test } from 'vitest';
import { globMatcher, subtreeMatcher } from '../../harness/system/glob.ts';

test.each([
  ['accepted', 'accepted/a.py', true],
  ['accepted/', 'accepted/a.py', true],
  ['accepted', 'accepted_too/a.py', false],
  ['*.py', 'accepted/a.py', false],
  ['*/{a,b{1,2}}.c++', 'rejected/b2.c++', true],
  ['secret/*-easy', 'secret/1-easy/3', true],
  ['{a', '{a', true],
  ['src/**', 'src/.hidden/a.js', true],
  ['**/*.+(js|ts)', 'src/a.ts', true],
  ['max (1).*', 'max (1).c', true],
  ['max (1).*', 'max 1.c', false],
  ['pages/[a-z]', 'pages/[a-z]/index.js', true],
  ['*test_add[1-2]', 'a.py > test_add[1-2]', true],
  ['*test_add[1-*]', 'a.py > test_add[1-20]', true],
  ['*test_add[1-2]', 'a.py > test_add[1-3]', false],
  ['*a || b*', 'is a || b true', true],
  ['*{a,b}?', 'is it {a,b}?', true],
  ['!a', 'b', false],
  ['', 'a', false],
])('the pattern %s against %s', (glob, path, isMatch) => {
  expect(subtreeMatcher(glob)(path)).toBe(isMatch);
});

test('a whole path has to fit, in its own case and step by step, unless the options say otherwise', () => {
  expect(['Max.c', 'max.c/a', 'max.c'].filter(globMatcher('m*.c'))).toEqual(['max.c']);
  expect(globMatcher('m*.c', { ignoresCase: true })('Max.C')).toBe(true);
  expect(globMatcher('s*3', { starsCrossFolders: true })('secret/1/3')).toBe(true);
});
