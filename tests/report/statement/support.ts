import { join } from 'node:path';
import { loadProblem } from '../../../harness/problem/load-problem.ts';
import { folderWith } from '../../support/cli.ts';
import { CASES, loadPackage, TIMED } from '../../support/package.ts';

export const withMarkdown = (text, files = {}) =>
  loadProblem(
    join(
      folderWith({
        'p/problem.yaml': 'title: Sum',
        'p/statement.md': text,
        'p/testcases/sample/01.in': '1 <b>2\n',
        'p/testcases/sample/01.out': '3\n',
        ...files,
      }),
      'p',
    ),
  );

export const withLatex = (text) => loadPackage({ 'problem.yaml': TIMED, ...CASES, 'statement/problem.en.tex': text });
