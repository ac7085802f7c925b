// Makes an authored validator, checker or interactor behave as the Kattis format wants a program to:
// protocol-host ROLE SCRIPT [INPUT ANSWER FEEDBACK_FOLDER | --group NAME], ending with 42 for yes and 43 for no.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Interactor } from '../authoring/index.ts';
import { check, complaintIn, divertConsole, functionIn, validate } from './authored.ts';
import { readLine, writeLine } from './channel.ts';

const [role, file = '', ...args] = process.argv.slice(2);
const [inputFile = '', answerFile = '', feedbackFolder] = role === 'validator' ? [] : args;
const script = resolve(file);
const read = (source: string | number): string => readFileSync(source, 'utf8');

function conclude(complaint: string | undefined): never {
  // Students read a TypeScript checker's reason in tiltyard, so they do in an export too.
  if (complaint !== undefined && feedbackFolder)
    for (const name of ['judgemessage.txt', 'teammessage.txt']) writeFileSync(join(feedbackFolder, name), complaint);
  else if (complaint !== undefined) console.error(complaint);
  process.exit(complaint === undefined ? 42 : 43);
}

function interact(): string | undefined {
  const ruling = functionIn<Interactor>(
    script,
    'defineInteractor',
  )({
    input: read(inputFile),
    answer: read(answerFile),
    send: (line) => writeLine(String(line)),
    receive: () => readLine()?.trim() ?? conclude('The solution ended when it should have said more.'),
  });
  return complaintIn(ruling);
}

divertConsole();
if (role === 'validator')
  conclude(validate(script, read(0), { group: args[0] === '--group' ? decodeURIComponent(args[1] ?? '') : undefined }));
if (role === 'checker') conclude(check(script, { input: read(inputFile), answer: read(answerFile), output: read(0) }));
conclude(interact());
