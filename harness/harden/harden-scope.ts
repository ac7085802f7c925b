// Hardens one group, or the whole problem.
import type { Mutant } from '../compile/mutants.ts';
import type { CompiledProblem } from '../generate/compiled-problem.ts';
import type { HardenEvent } from '../model/harden.ts';
import type { MutantBuilds } from './builds.ts';
import { chooseInputs, lackingExtremes } from './cover.ts';
import type { AnsweredInput, Extremes, InputPool } from './input-pool.ts';
import { largeInputsOf } from './large-inputs.ts';
import type { CorrectProgram } from './originals.ts';
import type { PhaseClock } from './phase-clock.ts';
import { lengthOf, probesOf, type Scope } from './scopes.ts';
import { MutantSearch } from './search.ts';
import { isLarge } from './supply.ts';
import { isExposed } from './survivor.ts';

/** Of a scope's time, how much may have gone when each phase ends. Large inputs take theirs from the small ones. */
const SHARES = {
  small: { inputs: 0, cases: 0.8, hunt: 0.6, large: 0.8, cover: 0.95 },
  large: { inputs: 0.35, cases: 0.7, hunt: 0.55, large: 0.9, cover: 0.95 },
};
const LARGE_INPUTS = 20;
const STARTERS = 6;

/** What all the scopes share. */
export interface Hardening {
  compiled: CompiledProblem;
  pool: InputPool;
  extremes: Extremes;
  /** The first round, with the extremes and the cases that earn no points. */
  first: AnsweredInput[];
  builds: MutantBuilds;
  /** The originals that no input has shown to be wrong. */
  sound: Set<CorrectProgram>;
  /** They are made once the originals have met the first inputs. */
  mutants(): Promise<Mutant<CorrectProgram>[]>;
  runs: number;
  save: boolean;
}

export interface Hardened {
  search: MutantSearch;
  /** What to save. */
  chosen: AnsweredInput[];
}

async function largeInputsFor({ pool }: Hardening, scope: Scope, pace: PhaseClock): Promise<AnsweredInput[]> {
  const supplies = pool.supplies.filter(({ hasLarge }) => hasLarge);
  const [count, inputs] = [Math.ceil(LARGE_INPUTS / supplies.length), [] as AnsweredInput[]];
  for (const [done, supply] of supplies.entries()) {
    pace.onProgress(done, supplies.length);
    const accepts = (input: string): Promise<boolean> => scope.accepts({ input, group: supply.call.group });
    inputs.push(
      ...(await largeInputsOf(pool, supply, {
        count,
        accepts,
        takesRescaled: scope.isValidated,
        isInTime: pace.isInTime,
      })),
    );
  }
  return inputs;
}

export async function hardenScope(
  hardening: Hardening,
  scope: Scope,
  paceOf: (type: HardenEvent['type'], share: number) => PhaseClock,
): Promise<Hardened> {
  const { compiled, pool, extremes, builds, sound, runs, save } = hardening;
  const within = async (inputs: AnsweredInput[]): Promise<AnsweredInput[]> => {
    const verdicts = await Promise.all(
      inputs.map((each) => (scope.isValidated || !each.isRescaled) && scope.accepts(each)),
    );
    return inputs.filter((_, at) => verdicts[at]);
  };
  const cases = probesOf(scope.cases);
  const shares = cases.large.length > 0 || pool.supplies.some(({ hasLarge }) => hasLarge) ? SHARES.large : SHARES.small;
  const greatest = await largeInputsFor(hardening, scope, paceOf('inputs', shares.inputs));
  const all = [...(await within(hardening.first)), ...greatest];
  const [first, large] = [
    all.filter(({ input }) => !isLarge(input.length)),
    all.filter(({ input }) => isLarge(input.length)),
  ];
  // With no case at all, every mutant would have to be confirmed, and each endless loop would cost the whole limit.
  const starters =
    save && scope.cases.length === 0 ? first.filter((_, at) => at % Math.ceil(first.length / STARTERS) === 0) : [];

  const search = new MutantSearch(compiled, builds, sound, save);
  const onCases = paceOf('cases', shares.cases);
  await search.checkOriginals(first, 'small', onCases.isInTime);
  await search.checkOriginals(large, 'large', onCases.isInTime);
  await search.tryMutants(await hardening.mutants(), [...cases.small, ...starters], first, onCases);
  const { isInTime, onProgress } = paceOf('hunt', shares.hunt);
  for (let number = 1; search.open.length > 0 && isInTime(); number++) {
    const made = await pool.round(number, runs, isInTime);
    if (made.length === 0) break;
    const round = await within(made);
    await search.checkOriginals(round, 'small', isInTime);
    await search.hunt(round, { isInTime, onProgress: () => onProgress(pool.made, search.open.length) });
  }
  await search.tryLarge(cases.large, large, paceOf('large', shares.large));
  for (const survivor of search.survivors) survivor.group = scope.group;
  if (!save) return { search, chosen: [] };
  const lacking = await within(lackingExtremes(extremes, scope.cases.map(lengthOf)));
  const exposed = search.survivors.filter(isExposed);
  return {
    search,
    chosen: await chooseInputs(
      compiled.machine,
      exposed,
      [...lacking, ...starters, ...greatest],
      paceOf('cover', shares.cover),
    ),
  };
}
