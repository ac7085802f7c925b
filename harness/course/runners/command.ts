// Any command. Its cases are those of the JUnit XML that it writes, or else its exit code.

import { basename, delimiter, dirname, join, posix } from 'node:path';
import which from 'which';
import { jsonIn } from '../../compile/languages/node/config.ts';
import type { SourceFile } from '../../compile/source.ts';
import { toolchainFolders } from '../../compile/toolchain/folders.ts';
import { InputError } from '../../model/errors.ts';
import type { RunnerChoice } from '../../model/kind.ts';
import { phrase } from '../../model/phrase.ts';
import { CONFIG_NAME } from '../../problem/workspace.ts';
import type { CommandOrder } from '../../runtime/runners/orders.ts';
import { isFile, statOf } from '../../system/files.ts';
import { homeOf, installCommand, packageRoots } from '../npm-packages.ts';
import { type Course, isScript } from '../suite.ts';
import { commandsOf } from '../test-script.ts';
import { hookFile, lackIn, orderFor } from './on-node.ts';
import { isPython } from './on-python.ts';
import { askPython, type PythonEnvironment, pythonFor } from './python-environment.ts';
import type { Machinery, Runner } from './runner.ts';

const INTERPRETER = /^(node|tsx|python[\d.]*|sh|bash)$/;
/** A file that ends the process itself would never come to what is appended. */
const ENDS_ITSELF = /\b(exit|quit|(unittest|pytest)\.main)\s*\(|SystemExit/;

/** A test file that fails if it is run to its end, and that linters pass. */
function failingScript(key: string): string | undefined {
  if (isScript(key))
    return "\n/* eslint-disable */\n// prettier-ignore\n;(function () { throw new Error('as it must'); })();\n";
  return key.endsWith('.py') ? '\n\n# pylint: skip-file\nraise AssertionError("as it must")  # noqa\n' : undefined;
}

function decoy({ key, raw }: SourceFile, _mark: string, usual?: string): string | undefined {
  if (ENDS_ITSELF.test(raw)) return undefined;
  return (isScript(key) && usual) || failingScript(key);
}

/** A script that marks the work must not come from a student, and one that is the work must. */
function requireClearOwner(command: string[], { ownCopies, submitted, files }: Course): void {
  const { scripts } = jsonIn(files.find(({ key }) => key === 'package.json'));
  const inner = command[0] === 'npm' ? commandsOf(Object(scripts), command.at(-1)) : [];
  const lines = [command, ...inner.map(({ program, args }) => [program, ...args.map(({ text }) => text)])];
  const started = lines.map(([program = '', ...args]) =>
    posix.normalize((INTERPRETER.test(program) && args.find((word) => !word.startsWith('-'))) || program),
  );
  const unclear = started.find((key) => Object.hasOwn(ownCopies, key));
  if (unclear === undefined || submitted) return;
  throw new InputError(
    'ambiguous',
    `The command runs ${unclear}, which may be a check of yours or a file that students write.`,
    `If it is yours, add "provided: [${unclear}]" to ${CONFIG_NAME}. If it is theirs, list all that they write under submitted.`,
  );
}

/** The program, where it is one of this machine's. */
function programFor([program = '', ...args]: string[], course: Course, python?: PythonEnvironment): string | undefined {
  const isInstalled = (name: string): boolean =>
    packageRoots(homeOf(course)).some(({ folder }) => isFile(join(folder, '.bin', name)));
  const wanted = args.find((word) => !word.startsWith('-')) ?? '';
  if (program === 'npx' && !isInstalled(wanted))
    throw new InputError(
      'missing-tool',
      `The command needs ${wanted}, which is not installed.`,
      installCommand(course, [wanted]),
    );
  const keys = [...course.files.map(({ key }) => key), ...Object.keys(course.ownCopies), ...(course.submitted ?? [])];
  if (program === 'node' || isInstalled(program) || (program.includes('/') && keys.includes(posix.normalize(program))))
    return undefined;
  const path = [...(python ? [dirname(python.python)] : []), process.env.PATH].join(delimiter);
  const found = program.startsWith('.') ? null : which.sync(program, { nothrow: true, path });
  if (found) return found;
  throw new InputError(
    'missing-tool',
    `The runner's command, "${program}", is not on this machine.`,
    `Install it, or correct it in ${CONFIG_NAME}. Each word is an item of its own, as in "command: [npm, test]".`,
  );
}

/** What PATH has may be a version manager's stand-in, which cannot start confined. */
async function pythonOf(
  command: string[],
  course: Course,
  machinery: Machinery,
): Promise<PythonEnvironment | undefined> {
  const [program = '', flag, name = ''] = command;
  const keys = [...course.files.map(({ key }) => key), ...Object.keys(course.ownCopies), ...course.modules];
  const isStarted = /^(python|pytest)/.test(program);
  if (!isStarted && !keys.some(isPython)) return undefined;
  const python = await pythonFor(course, machinery);
  const [top = ''] = name.split('.');
  if (!isStarted || flag !== '-m' || keys.some((key) => key.split(/[./]/)[0] === top)) return python;
  const { unfound } = await askPython(python, { modules: [top] }, machinery);
  if (unfound.length === 0) return python;
  throw new InputError(
    'missing-tool',
    `The command needs ${top}, which is not installed.`,
    phrase`Run "${python.command} -m pip install ${top}".`,
  );
}

export function commandRunner({ command, report }: Exclude<RunnerChoice, string>): Runner {
  return {
    takesScripts: true,
    names: (key) =>
      command.some((word) => posix.normalize(word) === key) || (command[0] === 'make' && /^makefile$/i.test(key)),
    writesAmongPackages: true,
    decoy,
    async find(course, machinery) {
      requireClearOwner(command, course);
      const python = await pythonOf(command, course, machinery);
      const program = programFor(command, course, python);
      // npm is beside Node, and the system's folders come after the course's own programs.
      const isOnPath = !program || ['npm', 'npx'].includes(basename(program)) || /^(\/usr)?\/bin\//.test(program);
      const label = command.join(' ');
      return {
        label,
        stamp: [program, program && statOf(program)?.mtimeMs],
        readable: [...(program ? toolchainFolders([program]) : []), ...(python?.readable ?? [])],
        lackIn: lackIn(course),
        path: [...(python ? [dirname(python.python)] : []), ...(isOnPath ? [] : [dirname(program)])],
        start: ({ plan, tests, temporary }) => {
          const present = course.files.filter(({ key }) => tests.includes(key));
          const order = orderFor<CommandOrder>(plan, {
            command,
            report,
            temporary,
            home: report ?? label,
            mark: course.decoyMark,
            publicFiles: present.filter(({ isPublic }) => isPublic).map(({ key }) => key),
            decoys: present.flatMap(({ key, decoy }) =>
              decoy ? { key, decoy, control: failingScript(key) ?? '' } : [],
            ),
          });
          return {
            words: [process.execPath, hookFile('command'), order.path],
            env: { ...python?.env, PYTHONHASHSEED: '0', npm_config_offline: 'true', npm_config_yes: 'false' },
            files: [order.file],
          };
        },
      };
    },
  };
}
