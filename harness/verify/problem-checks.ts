import pMap from 'p-map';
import { planCases } from '../generate/plan.ts';
import { ProblemHost } from '../generate/problem-host.ts';
import { Toolkit } from '../generate/toolkit.ts';
import { CaseRunner } from '../judge/case-runner.ts';
import type { Machine } from '../judge/machine.ts';
import type { Problem } from '../model/problem.ts';
import type { ProblemCheck } from '../model/report.ts';
import type { MarkedLine } from '../model/result.ts';
import { clip, plural } from '../model/text.ts';
import { readCase, readCaseText } from '../problem/cases.ts';
import { shownPath } from '../system/files.ts';

const RANDOM_INPUTS = { wanted: 12, mostTries: 200, mostSize: 8 };

type Finding = Pick<ProblemCheck, 'summary' | 'faults' | 'skipped'>;

interface Inspection {
  problem: Problem;
  toolkit: Toolkit;
  host: ProblemHost;
}

const skipped = (missing: string): Finding => ({ summary: `no ${missing}`, faults: [], skipped: true });
const quote = (text: string): string => JSON.stringify(clip(text, 80));

/** How `other` differs from the reference's answer, or nothing if the problem takes it as right. */
async function disagreement(
  { referee }: Toolkit,
  input: string,
  reference: string,
  other: string,
): Promise<string | undefined> {
  const { verdict, difference, message } = await referee.rule(
    { input: Buffer.from(input), answer: Buffer.from(reference) },
    Buffer.from(other),
  );
  if (verdict === 'AC') return undefined;
  if (!difference) return `${quote(other)}, which the checker rejects: ${message}`;
  const shown = (line: MarkedLine | null): string => quote(line ? line.before + line.marked + line.after : '');
  return `${shown(difference.actual)}, but the reference says ${shown(difference.expected)}`;
}

async function faultsAmong<T>(
  { toolkit }: Inspection,
  items: T[],
  find: (item: T) => Promise<string | undefined>,
): Promise<string[]> {
  return (await pMap(items, find, { concurrency: toolkit.machine.jobs })).filter((fault) => fault !== undefined);
}

async function checkInputs({ problem, host }: Inspection): Promise<Finding> {
  if (!problem.programs.validator) return skipped('validator');
  const faults: string[] = [];
  for (const { name, inputFile } of problem.cases) {
    const complaint = await host.complaintAbout(readCaseText(inputFile), name);
    if (complaint) faults.push(`${shownPath(inputFile)}, ${complaint}`);
  }
  return { summary: plural(problem.cases.length, 'input'), faults };
}

async function checkDialogues(inspection: Inspection): Promise<Finding> {
  const { problem, toolkit } = inspection;
  const runner = new CaseRunner(toolkit.machine, toolkit.need('reference'), toolkit.referee);
  const faults = await faultsAmong(inspection, problem.cases, async (testCase) => {
    const { verdict, message = '' } = await runner.judge(() => readCase(testCase));
    return verdict === 'AC' ? undefined : `The reference gets ${verdict} on ${testCase.name}. ${message}`;
  });
  return { summary: plural(problem.cases.length, 'dialogue'), faults };
}

async function checkAnswers(inspection: Inspection): Promise<Finding> {
  const { problem, toolkit } = inspection;
  if (!problem.programs.reference) return skipped('reference');
  if (problem.programs.interactor) return checkDialogues(inspection);
  const faults = await faultsAmong(inspection, problem.cases, async ({ name, inputFile, answerFile }) => {
    const input = readCaseText(inputFile);
    const difference = await disagreement(
      toolkit,
      input,
      await toolkit.solve('reference', input, name),
      readCaseText(answerFile),
    );
    return difference && `${shownPath(answerFile)} says ${difference}`;
  });
  return { summary: plural(problem.cases.length, 'answer'), faults };
}

async function smallInputs({ problem, host }: Inspection): Promise<Map<string, string>> {
  const inputs = new Map<string, string>();
  const isNewAndSmall = (input: string): boolean =>
    !inputs.has(input) && Buffer.byteLength(input) <= (problem.bruteForceMaxBytes ?? Number.POSITIVE_INFINITY);
  for (const { name, inputFile } of problem.cases) {
    const input = readCaseText(inputFile);
    if (isNewAndSmall(input)) inputs.set(input, name);
  }
  const wanted = inputs.size + ((await host.list()).hasRandom ? RANDOM_INPUTS.wanted : 0);
  for (let seed = 1; inputs.size < wanted && seed <= RANDOM_INPUTS.mostTries; seed++) {
    const input = await host.makeRandom(seed, seed % RANDOM_INPUTS.mostSize);
    await host.requireValid(input, `seed ${seed}`);
    if (isNewAndSmall(input)) inputs.set(input, `the random input ${quote(input)}`);
  }
  return inputs;
}

async function checkBruteForce(inspection: Inspection): Promise<Finding> {
  const { problem, toolkit } = inspection;
  if (!problem.programs.bruteForce || problem.programs.interactor) return skipped('brute force');
  const inputs = [...(await smallInputs(inspection))];
  const faults = await faultsAmong(inspection, inputs, async ([input, subject]) => {
    const difference = await disagreement(
      toolkit,
      input,
      await toolkit.solve('reference', input, subject),
      await toolkit.solve('bruteForce', input, subject),
    );
    return difference && `On ${subject} the brute force says ${difference}`;
  });
  if (inputs.length === 0) faults.push('No input is within bruteForceMaxBytes. Add a small case, or raise it.');
  return { summary: plural(inputs.length, 'input'), faults };
}

async function checkCurrent({ problem, toolkit, host }: Inspection): Promise<Finding> {
  if (!problem.programs.generator) return skipped('generator');
  const { generated, changes } = await planCases(toolkit, host);
  const faults = changes.map(
    ({ file, state }) => `${shownPath(file)} is ${state}. Run "tiltyard generate ${problem.id}".`,
  );
  return { summary: plural(generated.length, 'case'), faults };
}

const CHECKS: Record<string, (inspection: Inspection) => Promise<Finding>> = {
  'inputs are valid': checkInputs,
  'answers match the reference': checkAnswers,
  'reference and brute force agree': checkBruteForce,
  'generated cases are current': checkCurrent,
};

/** Checks the problem itself. Each check rests on those before it, so the first to fail is the last. */
export async function checkProblem(
  machine: Machine,
  problem: Problem,
  onCheck: (check: ProblemCheck) => void,
): Promise<void> {
  await Toolkit.use(machine, problem, (toolkit) =>
    ProblemHost.use(toolkit, async (host) => {
      for (const [name, check] of Object.entries(CHECKS)) {
        const finding = await check({ problem, toolkit, host });
        onCheck({ problem: problem.id, name, ...finding });
        if (finding.faults.length > 0) return;
      }
    }),
  );
}
