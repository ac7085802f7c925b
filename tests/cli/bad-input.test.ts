import { test } from 'vitest';
import { folderWith, tiltyard } from '../support/cli.ts';
import { ECHO, expectRefusal, ONE_CASE } from '../support/judging.ts';
import { BACK_ENDS } from '../support/native.ts';

const WORKSPACE = {
  ...ONE_CASE,
  'a.ts': ECHO,
  'problems/p/problem.yaml': '',
  'testcases/p/main/01.in': '1',
  'testcases/p/main/01.out': '1',
};
const refused = async (command, files, complaint, fix) =>
  expectRefusal(await tiltyard(folderWith({ ...WORKSPACE, ...files }), command.split(' ')), complaint, fix);

test.each([
  ['run nope a.ts', {}, 'no problem "nope"', 'one of p'],
  ['run p gone.ts', {}, 'gone.ts does not exist', 'Give the path'],
  ['run p a.txt', { 'a.txt': '' }, 'a.txt is not in a language', '.ts'],
  ['run p two', { 'two/a.ts': '1', 'two/b.ts': '2' }, 'two/a.ts, two/b.ts', 'Name the one'],
  ['run p a.ts --case nope', {}, 'no case "nope"', 'main/01'],
  ['run p a.ts --time-limit 2s', {}, '--time-limit must be a number', '--help'],
  ['run p a.ts --tolerance 0.1 --compare exact', {}, '--tolerance has no effect', 'Leave out'],
  ['run p a.ts --out a.ts', {}, 'Cannot write reports to a.ts', '--out'],
  ['run p a.ts --fast', {}, 'fast', '--help'],
  ['run cases a.ts', { 'cases/02.out': '' }, 'cases/02.out has no input', 'cases/02.in'],
  ['run cases a.ts', { 'cases/01.ans': '2' }, 'cases/01.ans and cases/01.out differ', 'Keep'],
  ['run cases a.ts', { 'cases/01.out': Buffer.from('é', 'latin1') }, 'cases/01.out is not UTF-8', 'Save it as'],
  ['run cases a.ts --output-limit 0.001', { 'cases/01.out': '1'.repeat(2000) }, 'cases/01.out is larger', 'Raise'],
  ['list', { 'problems/q/problem.yml': '' }, 'problems/q/problem.yml would be ignored', 'problem.yaml'],
])('%s is refused (%#)', refused);

test.each(BACK_ENDS)('%s: an input with no answer, or no cases at all, is never AC', async (sandbox) => {
  const flag = `--sandbox ${sandbox}`;
  await refused(`run cases a.ts ${flag}`, { 'cases/02.in': '' }, 'cases/02.in has no answer', 'cases/02.out');
  await refused(`run none a.ts ${flag}`, { 'none/notes.txt': '' }, 'none has no cases', 'NAME.in');
});

test.each([
  ['title: P\nlimit: 1', 'problem.yaml:2: unknown key "limit"', 'limits'],
  ['limits:\n  time: 1s', 'problem.yaml:2: limits.time', 'number of seconds'],
  ['comparison: fuzzy', 'problem.yaml:1: comparison', 'lines, tokens, exact, float'],
  ['tolerance: 0.1', 'problem.yaml:1: tolerance has no effect', 'comparison: float'],
  ['version: 2', 'problem.yaml:1: version', 'later tiltyard'],
  ['title: [', 'problem.yaml is not valid YAML', 'Correct it'],
  ['groups: [{ name: gone, points: 1 }]', 'problem.yaml lists the group "gone"', 'testcases/p/gone'],
  ['groups: [{ name: main, points: 1 }, { name: main, points: 1 }]', 'listed twice', 'Remove one'],
])('problem.yaml holding %j is refused', (text, complaint, fix) =>
  refused('run p a.ts', { 'problems/p/problem.yaml': text }, complaint, fix),
);

test('a case outside every group is refused, since it could earn nothing', () => {
  const files = {
    'problems/p/problem.yaml': 'groups: [{ name: main, points: 1 }]',
    'testcases/p/extra/01.in': '',
    'testcases/p/extra/01.out': '',
  };
  return refused('run p a.ts', files, 'testcases/p/extra/01.in is in no group', 'list "extra"');
});
