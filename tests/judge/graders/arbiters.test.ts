import { describe, expect, test } from 'vitest';
import { READ } from '../../stress/programs.ts';
import { folderWith, tiltyard, tiltyardJson, writeFiles } from '../../support/cli.ts';
import { BACK_ENDS, HAS_NATIVE } from '../../support/native.ts';
import { has } from '../../support/tools.ts';

const BASE = {
  'p/problem.yaml': 'limits: { time: 1, output: 1 }\n',
  'p/testcases/1.in': '10\n',
  'p/testcases/1.out': '5 5\n',
};

async function judgeAll(problemFiles, solutions, flags = []) {
  const folder = folderWith({ ...BASE, ...problemFiles, ...solutions });
  const { report, exitCode } = await tiltyardJson(folder, ['run', 'p', ...Object.keys(solutions), ...flags]);
  return {
    exitCode,
    ...Object.fromEntries(report.results.map(({ solution, cases }) => [solution.split('.')[0], cases[0]])),
  };
}

const CHECKERS = {
  'p/checker.ts': `import { defineChecker } from 'tiltyard/authoring';
    export default defineChecker(({ input, output }) => {
      const [a, b] = output.trim().split(' ').map(Number);
      if (a === 13) throw new Error('unlucky');
      return a + b === Number(input) || 'they do not add up';
    });`,
  'p/checker.py': `import sys
a, b = map(int, input().split())
if a == 13: sys.exit(0)
if a + b == int(open(sys.argv[1]).read()): sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('they do not add up')
sys.exit(43)`,
};

describe('a checker', () => {
  test.for(Object.keys(CHECKERS))('%s decides, and its own failure is JE', async (file, { skip }) => {
    skip(file.endsWith('.py') && !has('python3'));
    const solutions = {
      'other.ts': "console.log('3 7')",
      'wrong.ts': "console.log('5 6')",
      'unlucky.ts': "console.log('13 0')",
      'crash.ts': "console.log('3 7'); null.x",
    };
    expect(await judgeAll({ [file]: CHECKERS[file] }, solutions)).toMatchObject({
      exitCode: 3,
      other: { verdict: 'AC' },
      wrong: { verdict: 'WA', message: 'they do not add up', stdout: '5 6' },
      unlucky: { verdict: 'JE', message: expect.stringContaining(file) },
      crash: { verdict: 'RE' },
    });
  });

  test('that forgets to return is JE, not a verdict', async () => {
    const results = await judgeAll({ 'p/checker.ts': 'export default () => {};' }, { 'mine.ts': "console.log('5 5')" });
    expect(results.mine).toMatchObject({
      verdict: 'JE',
      message: expect.stringContaining('must return true or a reason'),
    });
  });

  test.runIf(HAS_NATIVE)('that changes makes grade judge again', async () => {
    const folder = folderWith({ ...BASE, 'p/checker.ts': 'export default () => true;', 'class/s1.ts': '' });
    const score = async () => (await tiltyardJson(folder, ['grade', 'p', 'class'])).report.results[0].score;
    expect(await score()).toBe(100);
    writeFiles(folder, { 'p/checker.ts': "export default () => 'no';" });
    expect(await score()).toBe(0);
  });
});

describe.runIf(process.platform !== 'win32')('an interactor', () => {
  const GUESS = {
    'p/interactor.ts': `import { defineInteractor } from 'tiltyard/authoring';
      export default defineInteractor(({ input, send, receive }) => {
        for (let turn = 0; turn < 7; turn++) {
          const guess = Number(receive());
          if (guess === 666) throw new Error('cursed');
          send(guess === Number(input) ? 'yes' : guess < Number(input) ? 'higher' : 'lower');
          if (guess === Number(input)) return true;
        }
        return 'too many guesses';
      });`,
  };
  const bisect = (input, ending = '') => `let [low, high, guess] = [1, 100, 50]; console.log(guess);
    require('readline').createInterface({ input: ${input} }).on('line', (line) => {
      if (line === 'yes') { ${ending || 'process.exit(0)'}; }
      if (line === 'higher') low = guess + 1; else high = guess - 1;
      console.log((guess = (low + high) >> 1));
    });`;

  test.runIf(has('python3')).each(BACK_ENDS)(
    'gives the right verdict whichever side ends first, on the %s back end',
    async (backEnd) => {
      const results = await judgeAll(
        GUESS,
        {
          'right.ts': bisect('process.stdin'),
          'device.py': "f = open('/dev/stdin')\nprint(10, flush=True)\nassert f.readline() == 'yes\\n'",
          'quits.ts': 'console.log(1)',
          'crashes.ts': 'null.x',
          'late.ts': bisect('process.stdin', 'null.x'),
          'lingers.ts': bisect('process.stdin', 'for (;;)'),
          'stubborn.ts': "for (;;) require('fs').writeSync(1, '1\\n');",
          'waits.ts': READ,
          'unflushed.py': 'import os\nprint(10)\nos.read(0, 9)',
          'floods.ts': "for (let i = 0; i < 1000; i++) require('fs').writeSync(1, '1'.repeat(10_000));",
          'cursed.ts': 'console.log(666)',
        },
        ['--sandbox', backEnd],
      );
      expect(results).toMatchObject({
        right: { verdict: 'AC' },
        device: {
          verdict: 'AC',
          transcript: [
            { from: 'solution', text: '10' },
            { from: 'interactor', text: 'yes' },
          ],
        },
        quits: { verdict: 'WA', message: expect.stringContaining('should have said more') },
        crashes: { verdict: 'RE' },
        late: { verdict: 'RE' },
        lingers: { verdict: 'TLE' },
        stubborn: { verdict: 'WA', message: 'too many guesses' },
        waits: { verdict: 'TLE' },
        unflushed: { verdict: 'TLE', hints: [expect.stringContaining('Flush')] },
        floods: { verdict: 'OLE' },
        cursed: { verdict: 'JE' },
      });
    },
  );

  test.runIf(has('python3'))('does not deadlock when both sides write before they read', async () => {
    const interactor = `export default ({ send, receive }) => { send('x'.repeat(500_000)); return receive().length === 500_000; };`;
    const results = await judgeAll(
      { 'p/interactor.ts': interactor },
      { 'mine.py': "print('y' * 500000, flush=True)\nassert len(input()) == 500000" },
    );
    expect(results.mine.verdict).toBe('AC');
    expect(JSON.stringify(results.mine.transcript).length).toBeLessThan(5000);
  });

  test('works with generate, verify and stress, and the terminal shows the dialogue', async () => {
    const folder = folderWith({
      ...GUESS,
      'p/problem.yaml': '',
      'p/generator.ts':
        "export default { cases: { 'sample/1': '10\\n' }, random: (random) => random.int(1, 100) + '\\n' };",
      'p/reference.ts': bisect('process.stdin'),
      'counts.ts':
        "let guess = 1; console.log(guess); require('readline').createInterface({ input: process.stdin }).on('line', (l) => l === 'yes' || console.log(++guess));",
    });
    expect((await tiltyard(folder, ['generate', 'p'])).exitCode).toBe(0);
    expect((await tiltyard(folder, ['verify', 'p'])).exitCode).toBe(0);
    const { stdout } = await tiltyard(folder, ['stress', 'p', 'counts.ts', '--seed', '1', '--shrink-time', '60']);
    expect(stdout).toMatch(/too many guesses\n +input +8\n +dialogue +> 1\n +< higher\n/);
  });
});

describe.runIf(has('mkfifo')).each(BACK_ENDS)('a dialogue on the %s back end', (backEnd) => {
  const judge = (interactor, solutions) =>
    judgeAll(
      { 'p/problem.yaml': 'limits: { time: 0.5 }', 'p/interactor.js': `const fs = require('fs');\n${interactor}` },
      solutions,
      ['--sandbox', backEnd],
    );

  test('ends the input of one side when the other closes its output', async () => {
    const closing =
      "fs.writeSync(1, '1 2'); fs.closeSync(1); process.exit(fs.readFileSync(0, 'utf8').trim() === '3' ? 42 : 43);";
    const results = await judge(closing, { 'right.js': `console.log(${READ}.length)`, 'crash.js': `${READ}.x.y` });
    expect([results.right.verdict, results.crash.verdict]).toEqual(['AC', 'RE']);
  });

  test('ends when a solution floods a slow interactor', async () => {
    const slow = `for (let turn = 0; turn < 5000 && fs.readSync(0, Buffer.alloc(4)); turn++) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20); fs.writeSync(1, 'no\\n'); }`;
    const flood = "require('fs').writeFileSync(1, '? 1\\n'.repeat(100_000));";
    const results = await judge(slow, {
      'leaves.js': flood,
      'spins.js': `${flood} for (const end = Date.now() + 30_000; Date.now() < end; );`,
    });
    expect(results).toMatchObject({
      leaves: { verdict: 'TLE', message: expect.stringContaining('interactor could read') },
      spins: { verdict: 'TLE' },
    });
  });

  test('lets a solution read synchronously after it has touched process.stdin', async () => {
    const echo =
      "fs.readSync(0, Buffer.alloc(9)); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200); fs.writeSync(1, 'x'); fs.closeSync(1); process.exit(fs.readFileSync(0, 'utf8') === 'x' ? 42 : 43);";
    const results = await judge(echo, {
      'part.js':
        "process.stdin.isTTY; const fs = require('fs'), b = Buffer.alloc(9); fs.writeSync(1, 'go'); fs.writeSync(1, b, 0, fs.readSync(0, b));",
      'whole.mjs':
        "import { readFileSync } from 'fs'; await 0; process.stdout.write('go'); process.stdout.write(readFileSync(process.stdin.fd, 'utf8'));",
    });
    expect([results.part.verdict, results.whole.verdict]).toEqual(['AC', 'AC']);
  });
});
