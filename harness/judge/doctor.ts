import { release } from 'node:os';
import { compile, Program } from '../compile/program.ts';
import { messageOf } from '../model/errors.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { SandboxRecord } from '../model/result.ts';
import { findLauncher } from '../sandbox/native.ts';
import { selfTest } from '../sandbox/self-test.ts';
import { CaseRunner } from './case-runner.ts';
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
  const source = { name: 'echo.ts', files: [{ key: 'echo.ts', path: 'echo.ts', text: ECHO }] } as const;
  const program = await compile(machine.sandbox, { ...source, files: [...source.files] }, {});
  if (!(program instanceof Program)) throw new Error(program[0]?.message);
  const runner = new CaseRunner(machine, program, {
    limits: TOOL_LIMITS,
    comparison: { mode: 'lines' },
    oneQueryPerLine: false,
  });
  const line = Buffer.from('ready\n');
  const outcome = await runner.judge(() => ({ input: line, answer: line })).finally(() => program.dispose());
  if (outcome.verdict !== 'AC') throw new Error(`a correct program got ${outcome.verdict}: ${outcome.message}`);
  return `a test program ran in ${outcome.cpuMs} ms and ${Math.round(outcome.memoryKiB / 1024)} MiB`;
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
    (error: unknown) => ({ name, available: false, detail: messageOf(error) }),
  );
}

/** Tries out what this machine can do. */
export async function diagnose(machine: Machine): Promise<Diagnosis> {
  const scripts = await ability('TypeScript and JavaScript', judgeEcho(machine));
  return {
    system: `Node ${process.versions.node}, ${process.platform} ${release()}, ${process.arch}`,
    sandbox: machine.record,
    canJudge: scripts.available,
    abilities: [
      scripts,
      await ability('Exact time and memory', checkMeasuring(machine)),
      await ability('Confinement', checkConfinement(machine)),
    ],
  };
}
