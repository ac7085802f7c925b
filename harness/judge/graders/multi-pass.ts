import type { Program } from '../../compile/program.ts';
import { JudgeError } from '../../model/errors.ts';
import type { MultiPassKind } from '../../model/kind.ts';
import type { Finding } from '../../model/result.ts';
import { excerpt } from '../../model/text.ts';
import { type Execution, execute, type Job } from '../../sandbox/execute.ts';
import type { Machine } from '../machine.ts';
import { ProtocolCall } from '../protocols/call.ts';
import { ownFaultIn, type Play } from './assess.ts';
import { caseByCase } from './case-by-case.ts';
import { playDialogue } from './dialogue.ts';
import type { Grader } from './grader.ts';

/** The limits hold for each pass, so a case has used what its heaviest pass did. */
function withHeaviest(run: Execution, earlier: Execution[]): Execution {
  const most = (key: 'cpuMs' | 'wallMs' | 'memoryKiB'): number =>
    Math.max(...[run, ...earlier].map((each) => each[key]));
  return { ...run, cpuMs: most('cpuMs'), wallMs: most('wallMs'), memoryKiB: most('memoryKiB') };
}

/**
 * A solution is run again for as long as the validator writes another input. Each pass is a new process in a new
 * scratch folder, so only the validator carries anything from one to the next.
 */
export function openMultiPassGrader(machine: Machine, arbiter: Program | undefined): Grader {
  const validator = arbiter as Program;
  const { name } = validator.source;

  const playPlainly = async (job: Job, call: ProtocolCall): Promise<Play> => {
    const run = await execute(machine.sandbox, job);
    const rule = async (): Promise<Finding> => {
      const finding = await call.check(run.stdout);
      return finding.verdict === 'AC' ? finding : { ...finding, stdout: excerpt(run.stdout) };
    };
    return { run, rule };
  };

  const grade = caseByCase(machine, (solution, data, rules, program) =>
    ProtocolCall.use(machine, validator, data, rules, async (call) => {
      const { mostPasses: most, isInteractive } = rules.kind as MultiPassKind;
      const earlier: Execution[] = [];
      for (let input = data.input; ; ) {
        const pass = earlier.length + 1;
        const play = {
          ...(await (isInteractive
            ? playDialogue(machine, solution, call)
            : playPlainly({ ...solution, input }, call))),
          pass,
        };
        if (ownFaultIn(program, play, data, rules)) return play;
        const ruling = await play.rule(program);
        const next = call.takeNextInput();
        const run = play.isSettled ? play.run : withHeaviest(play.run, earlier);
        // An interactor that was stopped for the solution's flood has not ruled.
        if (!next || ruling.verdict === 'TLE') return { ...play, run, rule: async () => ruling };
        if (ruling.verdict !== 'AC')
          throw new JudgeError('judge-failed', `${name} rejected pass ${pass}, but wrote nextpass.in.`);
        if (pass >= most)
          throw new JudgeError('judge-failed', `${name} asked for more than the ${most} passes that are allowed.`);
        earlier.push(play.run);
        input = next;
      }
    }),
  );
  return { grade, stop: async () => {} };
}
