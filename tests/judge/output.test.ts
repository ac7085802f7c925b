import { describe, expect, test } from 'vitest';
import { folderWith, tiltyard, tiltyardJson } from '../support/cli.ts';
import { ECHO, expectAll, judgeEach, ONE_CASE } from '../support/judging.ts';
import { BACK_ENDS } from '../support/native.ts';

const writing = (text) => `process.stdout.write(${JSON.stringify(text)});`;

describe.each(BACK_ENDS)('%s', (sandbox) => {
  const flags = ['--sandbox', sandbox, '--time-limit', '20'];

  /** Each row is an answer and what is printed instead, which a program evaluates. Returns the cases' results. */
  async function judgeRows(rows, ...more) {
    const cases = rows.flatMap(([answer, code], index) => [
      [`cases/${index}.in`, code],
      [`cases/${index}.out`, answer],
    ]);
    const folder = folderWith({ ...Object.fromEntries(cases), 'a.js': "eval(require('fs').readFileSync(0, 'utf8'))" });
    return (await tiltyardJson(folder, ['run', 'cases', 'a.js', ...flags, ...more])).report.results[0].cases;
  }
  const verdictsOf = async (rows, ...more) => (await judgeRows(rows, ...more)).map(({ verdict }) => verdict);

  test('a solution gets UTF-8 with LF, however the case was saved', async () => {
    const savers = {
      crlf: (text) => text.replaceAll('\n', '\r\n'),
      bom: (text) => `\ufeff${text}`,
      utf16le: (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
      utf16be: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    };
    const cases = Object.entries(savers).flatMap(([name, save]) => [
      [`cases/${name}.in`, save('é\n1\n')],
      [`cases/${name}.out`, save('é c3a90a310a\n')],
    ]);
    const code = "console.log('é', require('fs').readFileSync(0, 'hex'))";
    const folder = folderWith({ ...Object.fromEntries(cases), 'a.ts': code });
    const { report } = await tiltyardJson(folder, ['run', 'cases', 'a.ts', ...flags, '--compare', 'exact']);
    expect(report.results[0].cases.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'AC', 'AC']);
  });

  test('spacing counts as far as the mode says', async () => {
    const rows = [
      ['1 2\n', writing('1 2 \n')],
      ['1 2\n', writing('1 2')],
      ['5\n', writing('\n5\n')],
      ['yes\n', writing('YES\n')],
    ];
    expect(await verdictsOf(rows)).toEqual(['AC', 'AC', 'PE', 'WA']);
    expect(await verdictsOf(rows, '--compare', 'tokens')).toEqual(['AC', 'AC', 'AC', 'WA']);
    expect(await verdictsOf(rows, '--compare', 'exact')).toEqual(['PE', 'PE', 'PE', 'WA']);
  });

  test('exact mode shows the space that it rejects', async () => {
    const folder = folderWith({ 'cases/01.in': '1 2 \n', 'cases/01.out': '1 2\n', 'a.ts': ECHO });
    const { stdout } = await tiltyard(folder, ['run', 'cases', 'a.ts', ...flags, '--compare', 'exact']);
    expect(stdout).toContain('got       1 2·\\n\n                 ^\n');
  });

  test('a tolerance admits decimal numbers only', async () => {
    const rows = [
      ['0.5', writing('0.5000001')],
      ['0.5', writing('NaN')],
      ['16', writing('0x10')],
    ];
    expect(await verdictsOf(rows, '--tolerance', '1e-6')).toEqual(['AC', 'WA', 'WA']);
  });

  test('every usual way of reading a megabyte works, and nothing printed is lost at exit', async () => {
    const text = '123456789\n'.repeat(105_000);
    const solutions = {
      'device.js': "console.log(require('fs').readFileSync('/dev/stdin', 'utf8'));",
      'descriptor.js': ECHO,
      'exit.js': `${ECHO} process.exit(0);`,
      'events.js': "let all = ''; process.stdin.on('data', (d) => { all += d; }).on('end', () => console.log(all));",
      'readline.js': `const all = [];
        require('readline').createInterface({ input: process.stdin })
          .on('line', (line) => all.push(line))
          .on('close', () => { console.log(all.join('\\n')); process.exit(); });`,
      'stdout-device.js': `const fs = require('fs'), all = fs.readFileSync(0);
        for (const part of [all.subarray(0, 9), all.subarray(9)]) fs.writeFileSync('/dev/stdout', part);`,
    };
    expectAll(await judgeEach(solutions, { input: text, answer: text, flags }), 'AC');
  });

  test('huge wrong outputs give the first difference and a short window', async () => {
    const [manyLines, longLine] = await judgeRows([
      ['a\n'.repeat(200_000), "process.stdout.write('b\\n'.repeat(200000))"],
      [`${'x'.repeat(1e6)}a${'x'.repeat(1e6)}`, "console.log('x'.repeat(1e6) + 'b' + 'x'.repeat(1e6))"],
    ]);
    for (const result of [manyLines, longLine]) {
      expect(result).toMatchObject({ verdict: 'WA', difference: { line: 1, actual: { marked: 'b' } } });
      expect(JSON.stringify(result).length).toBeLessThan(2000);
    }
  });

  test('what a solution prints stays text in a terminal and in a CI log', async () => {
    const text = '\x1b[2J\0\x9b]]><script>##[error]x\n::error::x\n ::error::y\n';
    const code = `${writing(text)} console.error(${JSON.stringify(text)});`;
    const solutions = { 'wrong.js': code, 'crash.js': `throw new Error(${JSON.stringify(text)}); // ##[error]` };
    const folder = folderWith({ ...ONE_CASE, 'cases/01.in': text.replace('\0', ''), ...solutions });
    const args = ['run', 'cases', ...Object.keys(solutions), ...flags];
    const [plain, json] = [await tiltyard(folder, args), await tiltyardJson(folder, args)];
    expect(plain.stdout).toContain('\\x1b[2J\\x00\\x9b]]><script>');
    expect(json.report.results[0].cases[0].difference.actual.marked).toBe(text.split('\n')[0]);
    for (const { stdout } of [plain, json]) expect(stdout).not.toMatch(/(?!\n)\p{Cc}|##\[|^\s*::/mu);
  });

  test('a JavaScript slip is WA with a hint that names it', async () => {
    const rows = [
      ['5', 'console.log(5n)', 'BigInt with an "n"'],
      ['0', 'console.log(-0)', 'negative zero'],
      ['1000000000000000000000', 'console.log(1e21)', 'exponent'],
      ['5', 'console.log(NaN)', 'NaN comes from'],
      ['5', 'console.log([][0])', 'undefined comes from'],
      ['1 2', 'console.log([1, 2])', 'join(" ")'],
      ['9007199254740993', 'console.log(2 ** 53 + 1)', '2^53'],
    ];
    const expected = rows.map(([, , hint]) => ({ verdict: 'WA', hints: [expect.stringContaining(hint)] }));
    expect(await judgeRows(rows)).toMatchObject(expected);
  });

  test("the user's environment does not reach a solution", async () => {
    const env = { FORCE_COLOR: '1', PRIVATE: 'x' };
    expectAll(await judgeEach({ 'a.js': 'console.log(process.env.PRIVATE ?? 1)' }, { flags, env }), 'AC');
  });
});
