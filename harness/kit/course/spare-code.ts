// Beside the stubs may lie a helper for students to use, or a model answer. Only a run tells which.

import { extname } from 'node:path';
import type { Source, SourceFile } from '../../compile/source.ts';
import { keyFor } from '../../course/place.ts';
import { isScript, moduleId, type Suite } from '../../course/suite.ts';
import type { LocalJudge } from '../../judge/local-judge.ts';
import type { Prepared } from '../../judge/rules.ts';
import { runSolutions } from '../../judge/run.ts';
import { snapshotForCall } from '../../judge/snapshot.ts';
import type { SolutionResult } from '../../model/result.ts';
import { neededBy } from './needs.ts';

const MOST_TRIED = 20;

const kindOf = ({ key }: SourceFile): string => (isScript(key) ? 'script' : extname(key));

const passedIn = (result: SolutionResult | undefined): string[] =>
  result?.cases.filter(({ verdict }) => verdict === 'AC').map(({ name }) => name) ?? [];

/** Those of the `spares` that pass no more than the `stubs` do in their place. One that cannot be tried is not among them. */
export async function harmlessAmong(
  judge: LocalJudge,
  problem: Prepared,
  { modules }: Suite,
  stubs: SourceFile[],
  spares: SourceFile[],
): Promise<SourceFile[]> {
  const placesFor = (spare: SourceFile): SourceFile[] => {
    const alike = stubs.filter((stub) => kindOf(stub) === kindOf(spare));
    const imported = alike.filter(({ key }) => modules.includes(moduleId(key)));
    return imported.length > 0 ? imported : alike;
  };
  const tried = spares.filter((spare) => placesFor(spare).length > 0).slice(0, MOST_TRIED);
  if (tried.length === 0) return [];
  const sourceWith = (spare?: SourceFile): Source => {
    const places = spare ? placesFor(spare) : [];
    const moved = spare ? places.map(({ key }) => ({ ...spare, key: keyFor(moduleId(key), spare) })) : [];
    const files = [...moved, ...stubs.filter((stub) => !places.includes(stub)), ...spares];
    return { name: spare?.path ?? 'the starter code', files: files as Source['files'] };
  };
  const sources = [sourceWith(), ...tried.map(sourceWith)];
  const [before, ...after] = (await runSolutions(snapshotForCall(judge, problem), sources, {})).results;
  const isHarmless = (result: SolutionResult | undefined): boolean =>
    result?.verdict !== 'JE' && passedIn(result).every((name) => passedIn(before).includes(name));
  const harmless = tried.filter((_, at) => isHarmless(after[at]));
  const rest = spares.filter((spare) => !harmless.includes(spare));
  const partsOfAnswers = await neededBy(rest, harmless);
  return harmless.filter((spare) => !partsOfAnswers.includes(spare));
}
