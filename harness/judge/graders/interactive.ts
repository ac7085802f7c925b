import type { Program } from '../../compile/program.ts';
import { workingFilesOf } from '../../compile/source.ts';
import { JudgeError } from '../../model/errors.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import type { Finding } from '../../model/result.ts';
import type { CaseData } from '../../problem/cases.ts';
import type { Job } from '../../sandbox/execute.ts';
import { decodeText } from '../../system/encoding.ts';
import type { Machine } from '../machine.ts';
import { compileProblemProgram, problemFault } from '../problem-program.ts';
import { ProtocolCall } from '../protocols/call.ts';
import { speaksTestlib } from '../protocols/choose.ts';
import type { Rules } from '../rules.ts';
import type { Play } from './assess.ts';
import { openBatchGrader } from './batch.ts';
import { caseByCase } from './case-by-case.ts';
import { playDialogue } from './dialogue.ts';
import type { Grader } from './grader.ts';

/** A solution talks with an interactor, which rules on the dialogue. One of testlib's leaves an output for a checker. */
export async function openInteractiveGrader(
  machine: Machine,
  arbiter: Program | undefined,
  given: Rules,
): Promise<Grader> {
  const interactor = arbiter as Program;
  const checker =
    given.outputChecker && speaksTestlib(interactor)
      ? openBatchGrader(machine, await compileProblemProgram(machine, given.outputChecker, given))
      : undefined;

  const talk = (job: Job, data: CaseData, rules: Rules): Promise<Play & { ruling: Finding; output?: Buffer }> =>
    ProtocolCall.use(machine, interactor, data, rules, async (call) => ({
      ...(await playDialogue(machine, job, call)),
      output: call.interactorOutput(),
    }));

  const grade = caseByCase(machine, async (solution, data, rules) => {
    const { ruling, output, ...play } = await talk(solution, data, rules);
    // Points are a verdict too, and only a plain yes leaves the last word to the checker.
    if (ruling.verdict !== 'AC' || !output || (ruling.points ?? ruling.pointsShare) !== undefined) return play;
    const rule = async (): Promise<Finding> => {
      if (checker?.check) return { ...(await checker.check(data, output, rules)), stdout: undefined };
      if (output.toString().trim() === '') return ruling;
      throw new JudgeError(
        'judge-failed',
        phrase`${interactor.source.name} wrote to tout, and the problem has no checker to rule on that. Add one, or give ${theOption('checker')}.`,
      );
    };
    return { ...play, rule };
  });

  const answerBy: Grader['answerBy'] = async (solver, input, subject) => {
    const job = { ...solver.job(machine.sandbox, TOOL_LIMITS), files: workingFilesOf(solver.source) };
    const data = { input: Buffer.from(input), answer: Buffer.alloc(0) };
    const { run, ruling, output } = await machine.inSlot(() => talk({ ...job, signal: machine.signal }, data, given));
    if (run.exitCode === 0 && ruling.verdict === 'AC') return decodeText(output ?? Buffer.alloc(0));
    const message = ruling.verdict === 'AC' ? 'it did not end normally.' : `${ruling.verdict}. ${ruling.message ?? ''}`;
    throw problemFault(solver.source.name, `failed on ${subject}`, { message });
  };
  return { grade, answerBy: checker && answerBy, stop: async () => checker?.stop() };
}
