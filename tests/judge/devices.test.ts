import { expect, test } from 'vitest';
import { judgeOnce } from '../support/cli.ts';

test.each([
  "fs.readFile('/dev/stdin', 'utf8', (_, text) => fs.writeFile('/dev/stdout', text, () => {}))",
  "fs.promises.readFile('/dev/stdin').then((text) => fs.promises.writeFile('/dev/stdout', text))",
  "fs.createReadStream('/dev/stdin').pipe(fs.createWriteStream('/dev/stdout'))",
  "fs.closeSync(fs.openSync('/dev/stdout', 'w')); fs.appendFileSync('/dev/stdout', fs.readFileSync(fs.openSync('/dev/stdin', 'r')))",
  "fs.promises.open('/dev/stdin').then(async (file) => { for await (const line of file.readLines()) console.log(line); })",
])('the standard streams have their names on every platform: %s', async (code) => {
  expect(await judgeOnce(`const fs = require('fs'); ${code};`)).toMatchObject({ verdict: 'AC' });
});
