import { release } from 'node:os';
import pMap from 'p-map';
import { compile } from '../compile/compile.ts';
import type { Language } from '../compile/language.ts';
import { Languages } from '../compile/languages/table.ts';
import { sourceFile } from '../compile/source.ts';
import { explanationOf } from '../model/errors.ts';
import { DEFAULT_LIMITS } from '../model/limits.ts';
import type { SandboxRecord } from '../model/result.ts';
import { execute } from '../sandbox/execute.ts';
import { findLauncher } from '../sandbox/native.ts';
import { selfTest } from '../sandbox/self-test.ts';
import type { Machine } from './machine.ts';

export interface Ability {
  name: string;
  available: boolean;
  /** What it gives, or why it is missing and how to get it. */
  detail: string;
}

export interface Diagnosis {
  system: string;
  sandbox: SandboxRecord;
  canJudge: boolean;
  abilities: Ability[];
}

const ECHO = "const line: string = require('fs').readFileSync(0, 'utf8'); console.log(line);";

async function judgeEcho(machine: Machine): Promise<string> {
  const program = await compile(
    machine.sandbox,
    new Languages(),
    { name: 'echo.ts', files: [sourceFile('echo.ts', ECHO)] },
    {},
  );
  if (Array.isArray(program)) throw new Error(program[0]?.message);
  const job = { ...program.job(machine.sandbox, DEFAULT_LIMITS), input: 'ready' };
  const run = await execute(machine.sandbox, job).finally(() => program.dispose());
  if (run.stdout.toString() !== 'ready\n') throw new Error(`a test program does not run (${run.stderr.trim()})`);
  return `a test program ran in ${Math.round(run.cpuMs)} ms and ${Math.round(run.memoryKiB / 1024)} MiB`;
}

async function checkLanguage({ sandbox }: Machine, language: Language): Promise<string> {
  const { version, remark } = await language.installation(sandbox, true);
  return remark ? `${version}, ${remark}` : version;
}

async function checkMeasuring({ sandbox }: Machine): Promise<string> {
  if (sandbox.name === 'native') return 'from the kernel, through the native launcher';
  throw new Error(`they are sampled, because ${sandbox.shortfall}`);
}

async function checkConfinement({ sandbox }: Machine): Promise<string> {
  const fault = sandbox.shortfall ?? (await selfTest(sandbox));
  if (fault) throw new Error(`solutions can reach your files and the network, because ${fault}`);
  return `files, network, processes and quotas, by Landlock ${(await findLauncher()).landlock} and seccomp`;
}

async function ability(name: string, check: Promise<string>): Promise<Ability> {
  return check.then(
    (detail) => ({ name, available: true, detail }),
    (error: unknown) => ({ name, available: false, detail: explanationOf(error).replace(/\.$/, '') }),
  );
}

/** Tries out what this machine can do. */
export async function diagnose(machine: Machine, languages: Languages): Promise<Diagnosis> {
  const scripts = await ability('TypeScript and JavaScript', judgeEcho(machine));
  return {
    system: `Node ${process.versions.node}, ${process.platform} ${release()}, ${process.arch}`,
    sandbox: machine.record,
    canJudge: scripts.available,
    abilities: [
      scripts,
      await ability('Exact time and memory', checkMeasuring(machine)),
      await ability('Confinement', checkConfinement(machine)),
      ...(await pMap(
        languages.all.filter((language) => language !== languages.of('echo.ts')),
        (language) => ability(language.name, checkLanguage(machine, language)),
        { concurrency: machine.jobs },
      )),
    ],
  };
}
