import pMap from 'p-map';
import type { Program } from '../../compile/program.ts';
import { workingFilesOf } from '../../compile/source.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import type { CaseResult, Outcome } from '../../model/result.ts';
import type { CaseData } from '../../problem/cases.ts';
import type { Job } from '../../sandbox/execute.ts';
import { QUOTAS } from '../../sandbox/sandbox.ts';
import { isSpaceTight } from '../../sandbox/space.ts';
import { BORDERLINE_FACTOR, isIdle } from '../limit-verdict.ts';
import type { Machine } from '../machine.ts';
import type { Rules } from '../rules.ts';
import { assess, type Play } from './assess.ts';
import { withCaseEvidence } from './case-evidence.ts';
import type { GradedCase, Grader } from './grader.ts';
import { lackBehind, shortageBehind, unjudgedFor } from './machine-lack.ts';

/** Plays one case, starting the solution's job as often as the kind of problem needs. */
export type Player = (solution: Job, data: CaseData, rules: Rules, program: Program) => Promise<Play>;

interface CaseAttempt {
  outcome: Outcome;
  /** It failed in a way that it might not with the machine to itself. */
  isDoubtful: boolean;
  /** It sat idle, and the system says that it did not lack a core. So its rerun need not keep others from theirs. */
  hasSlept?: boolean;
}

/** For the graders that play each case by itself. It shares the cases among the cores, and settles doubtful runs. */
export function caseByCase(home: Machine, player: Player): Grader['grade'] {
  const [idleTwice, needRoom] = [new WeakSet<Program>(), new WeakSet<Program>()];

  return async (program, cases, rules, { machine = home, stopAfter, onCase, onOutput } = {}) => {
    const { sandbox, signal, crowding } = machine;
    const { limits } = rules;
    const ownFiles = workingFilesOf(program.source);
    const attempt = async (data: CaseData, isRerun: boolean): Promise<CaseAttempt> => {
      const [args, caseFiles] = [data.solutionArgs ?? rules.solutionArgs ?? [], data.files ?? []];
      const hasFiles = caseFiles.length > 0 || rules.namedFiles !== undefined;
      const beside = hasFiles ? program.jobBesideFiles?.(sandbox, limits, caseFiles) : undefined;
      const firstTry = beside || needRoom.has(program) ? undefined : program.firstTry?.(sandbox, limits);
      const job = beside ?? firstTry?.job ?? program.job(sandbox, limits);
      job.command.args.push(...args);
      // The first to claim a name keeps it.
      const files = [...(job.files ?? []), ...caseFiles, ...ownFiles];
      if (!isRerun) {
        job.limits.cpuMs *= BORDERLINE_FACTOR;
        job.limits.wallMs *= crowding;
      }
      const whole = { ...job, files, namedFiles: rules.namedFiles, signal };
      const play = await player(whole, data, rules, program);
      const { run } = play;
      if (firstTry?.ranShort(run)) {
        needRoom.add(program);
        return attempt(data, isRerun);
      }
      onOutput?.(run.stdout);
      const paths = caseFiles.map(({ key }) => key);
      const outcome = withCaseEvidence(await assess(program, play, data, rules), args, paths);
      let lack = shortageBehind(outcome, run, program, limits, sandbox) ?? lackBehind(outcome, run, program);
      if (lack?.probe) lack = lackBehind(outcome, (await player(lack.probe(whole), data, rules, program)).run, program);
      if (lack && !lack.probe) return { outcome: unjudgedFor(lack, outcome), isDoubtful: false };
      // What frees memory or shuts a machine down sends this first, but so may the program itself.
      const wasSignalled = outcome.verdict === 'RE' && run.signal === 'SIGTERM';
      const mayLackRoom = ['WA', 'PE', 'RE'].includes(outcome.verdict) && isSpaceTight(QUOTAS);
      const isCertain = run.stoppedFor === 'cpu' || (isIdle(run) && idleTwice.has(program));
      if (isRerun && isIdle(run)) idleTwice.add(program);
      return {
        outcome,
        isDoubtful:
          outcome.verdict === 'JE' || wasSignalled || mayLackRoom || (outcome.verdict === 'TLE' && !isCertain),
        hasSlept: outcome.verdict === 'TLE' && isIdle(run) && Boolean(run.waitedMs),
      };
    };
    const settle = async ({ load }: GradedCase): Promise<Outcome> => {
      try {
        const first = await machine.retryingOnce(() => machine.inSlot(() => attempt(load(), false)));
        if (!first.isDoubtful) return first.outcome;
        const rerun = (): Promise<CaseAttempt> => attempt(load(), true);
        if (first.hasSlept && crowding === 1) {
          const { outcome, hasSlept } = await machine.retryingOnce(() => machine.inSlot(rerun));
          // One that woke up this time may have been slowed by its neighbours.
          if (hasSlept || !['TLE', 'JE'].includes(outcome.verdict)) return outcome;
        }
        const second = await machine.retryingOnce(() => machine.alone(rerun));
        return { ...second.outcome, rerunAlone: true };
      } catch (error) {
        if (error instanceof InputError || signal.aborted) throw error;
        return { verdict: 'JE', cpuMs: 0, wallMs: 0, memoryKiB: 0, message: messageOf(error) };
      }
    };

    const results: (CaseResult | undefined)[] = [];
    const failures: unknown[] = [];
    let end = cases.length;
    const gradeOne = async (each: GradedCase, index: number): Promise<void> => {
      if (index >= end || failures.length > 0) return;
      try {
        const result = { name: each.name, ...(await settle(each)) };
        results[index] = result;
        if (stopAfter?.includes(result.verdict)) end = Math.min(end, index + 1);
        onCase?.(result);
      } catch (error) {
        // Thrown only once the other cases have ended, since they still need the program's file.
        failures.push(error);
      }
    };
    await pMap(cases, gradeOne, { concurrency: machine.jobs });
    if (failures.length > 0 && !signal.aborted) throw failures[0];
    return results.slice(0, end).filter((result) => result !== undefined);
  };
}
