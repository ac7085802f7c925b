import { type Mutant, mutantsOf } from '../compile/mutants.ts';
import type { Program } from '../compile/program.ts';
import { CompiledProblem } from '../generate/compiled-problem.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import { InputError } from '../model/errors.ts';
import { HARDEN_DEFAULTS, type HardenEvent, type HardenOptions, type HardenReport } from '../model/harden.ts';
import { phrase, theOption } from '../model/phrase.ts';
import { REPORT_VERSION } from '../model/report.ts';
import { listed } from '../model/text.ts';
import { readInputText } from '../problem/cases.ts';
import { CrossCheck } from '../stress/cross-check.ts';
import { saveScored, whyUnsavable } from '../stress/save.ts';
import { StressWorker } from '../stress/worker.ts';
import { MutantBuilds } from './builds.ts';
import { describeEscapes } from './escapes.ts';
import { type Hardened, hardenScope } from './harden-scope.ts';
import { InputPool } from './input-pool.ts';
import { type CorrectProgram, findOriginals } from './originals.ts';
import type { PhaseClock } from './phase-clock.ts';
import { casesWithPoints, probesOf, type Scope, scopesOf, scoredGroupsOf } from './scopes.ts';
import { tallyOf } from './tally.ts';

const SHARE_FOR_FIRST_INPUTS = 0.15;
/** Once cases catch the bugs, their smallest inputs matter less. */
const SHRINK_SECONDS = { usually: 60, saving: 10 };

function noticesOn(
  { supplies }: InputPool,
  { canValidate }: CompiledProblem,
  scopes: Scope[],
  hasFinds: boolean,
): string[] {
  const isValidated = scopes.every((scope) => scope.isValidated);
  const unseen = supplies.filter(({ hasLarge, sizing }) => hasLarge && !sizing).map(({ plain }) => plain.name);
  const isUnchecked = hasFinds && !canValidate && supplies.some(({ isEdited }) => isEdited);
  return [
    unseen.length > 0 &&
      `The draws of ${listed([...new Set(unseen)])} cannot be seen, so its inputs are only random ones.`,
    !supplies.some(({ hasSmall, isRescaled }) => hasSmall && (isValidated || !isRescaled)) &&
      `There were no small inputs. Add a line with {seed} for some to the plan${canValidate ? '' : ', or add a validator'}.`,
    isUnchecked &&
      'With no validator, any draws are taken to give a valid input. If yours must be distinct, say, add one.',
  ].filter((notice) => notice !== false);
}

function unstored({ cases }: Scope, { chosen }: Hardened): string[] {
  const stored = new Set(cases.map(readInputText));
  return chosen.map(({ input }) => input).filter((input) => !stored.has(input));
}

/** Finds wrong programs that the problem's cases would give full points, and inputs that expose them. */
export async function hardenProblem(
  judge: LocalJudge,
  problem: Prepared,
  options: HardenOptions,
): Promise<HardenReport> {
  const { seed = HARDEN_DEFAULTS.seed, seconds = Number.POSITIVE_INFINITY, save = false, onEvent } = options;
  const runs = options.runs ?? (options.seconds ? Number.POSITIVE_INFINITY : HARDEN_DEFAULTS.runs);
  const started = performance.now();
  const elapsed = (): number => (performance.now() - started) / 1000;
  /** For one of `parts` that are still to share the time that is left. */
  const clockFor = (parts: number) => {
    const [from, span] = [elapsed(), (seconds - elapsed()) / parts];
    return (type: HardenEvent['type'], share: number): PhaseClock => ({
      isInTime: () => !judge.signal.aborted && elapsed() < from + share * span,
      onProgress: (done, total) => onEvent?.({ type, done, total }),
    });
  };
  const paceOf = clockFor(1);
  const compiled = await CompiledProblem.open(judge, problem, ['reference']);
  const worker = new StressWorker(new CrossCheck(compiled, compiled.need('reference')));
  const [pool, builds] = [new InputPool(worker, seed), new MutantBuilds(judge, compiled)];
  const [owned, notices]: [Pick<Program, 'dispose'>[], string[]] = [[], []];
  try {
    const scored = casesWithPoints(problem);
    const opening = paceOf('inputs', SHARE_FOR_FIRST_INPUTS);
    opening.onProgress(0, 1);
    await pool.open();
    const extremes = await pool.extremes();
    const first = [
      ...(await pool.round(0, runs, opening.isInTime)),
      ...new Set([extremes.smallest ?? [], extremes.largest ?? []].flat()),
      ...(await pool.stored(problem.cases.filter((each) => !scored.includes(each)))),
    ].sort((one, other) => one.input.length - other.input.length);
    const originals = await findOriginals(judge, compiled, probesOf(scored), { owned, notices });
    const [solutions, sound] = [originals.map(({ source }) => source.name), new Set(originals)];
    let made: Mutant<CorrectProgram>[] | undefined;
    const mutants = async (): Promise<Mutant<CorrectProgram>[]> => {
      if (made) return made;
      made = await mutantsOf([...sound], judge.signal, notices);
      await builds.buildTogether(made, notices);
      return made;
    };

    const telling = [
      ...pool.supplies.flatMap(({ largest }) => largest ?? []),
      ...first.slice(-8).map(({ input }) => input),
    ];
    const scopes = await scopesOf(problem, worker.host, pool.supplies, telling, options.group);
    const skipped =
      scopes[0]?.group && !options.group
        ? scoredGroupsOf(problem).filter((name) => !scopes.some(({ group }) => group === name))
        : [];
    if (skipped.length > 0)
      notices.push(`The plan has no line with {seed} for ${listed(skipped)}, which was therefore left as it is.`);
    const [hardening, before] = [{ compiled, pool, extremes, first, builds, sound, mutants, runs, save }, elapsed()];
    const results: Hardened[] = [];
    for (const [done, scope] of scopes.entries())
      results.push(await hardenScope(hardening, scope, clockFor(scopes.length - done)));
    const { counts, exposed, undistinguished } = tallyOf(results.map(({ search }) => search));
    if (counts.total === counts.uncompiled && exposed.length === 0 && !judge.signal.aborted)
      throw new InputError(
        'ambiguous',
        [`No mutant could be made of ${listed(solutions, 10)}, so nothing was tried.`, ...notices].join(' '),
        phrase`Name a correct program that does the work in its own code with ${theOption('against')}.`,
      );
    const mutantsPerSecond = Math.round((10 * (counts.total - counts.untried)) / (elapsed() - before)) / 10;

    const saved: string[] | undefined = save && !judge.signal.aborted ? [] : undefined;
    for (const [at, scope] of saved ? scopes.entries() : []) {
      const where = { prefix: 'hardened', group: scope.group ?? options.group };
      saved?.push(
        ...(await saveScored(worker.host, compiled, problem, unstored(scope, results[at] as Hardened), where)),
      );
    }
    const secondsLeft = Math.min(seconds - elapsed(), SHRINK_SECONDS[save ? 'saving' : 'usually']);
    const bounds = { secondsLeft, leastLength: extremes.smallest?.input.length ?? 0 };
    return {
      version: REPORT_VERSION,
      command: 'harden',
      problem: problem.id,
      seed,
      solutions,
      mutants: counts,
      mutantsPerSecond,
      escapes: await describeEscapes(compiled, exposed, bounds, paceOf('shrink', 1)),
      undistinguished,
      ...(!save && { whyUnsavable: whyUnsavable(problem) }),
      saved,
      notices: [...notices, ...noticesOn(pool, compiled, scopes, Boolean(saved?.length) || exposed.length > 0)],
      sandbox: judge.machine.record,
      interrupted: judge.signal.aborted || undefined,
    };
  } finally {
    await Promise.all([pool.stop(), worker.stop(), builds.dispose()]);
    for (const each of owned) each.dispose();
  }
}
