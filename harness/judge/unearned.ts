// A failure that may as well be the problem's or the toolchain's is no score.

import { Languages } from '../compile/languages/table.ts';
import type { Source } from '../compile/source.ts';
import { noticeOf, unusedDeciders } from '../problem/programs.ts';
import { isInside, meantPath } from '../system/files.ts';
import type { Judgement } from './judge.ts';
import type { Prepared } from './rules.ts';

function untestedToolchain({ cases, failure }: Judgement, source: Source, problem: Prepared): string | undefined {
  const hasNeverRun = failure
    ? failure.verdict === 'CE'
    : cases.length > 0 && cases.every(({ verdict }) => verdict === 'RE');
  if (!hasNeverRun) return undefined;
  const language = new Languages(problem.languages).ofSource(source);
  const id = language.idOf(source.files[0].key);
  if (!language.isUnparsed || language.configurable?.settings.selfTest) return undefined;
  return `The toolchain of ${id} may be at fault, since nothing has tested it. In tiltyard.yaml, give ${id} a selfTest: a program that prints ok.`;
}

function overlookedDecider({ cases }: Judgement, source: Source, problem: Prepared): string | undefined {
  if (problem.kind.type === 'tests') return undefined;
  const overlooked = unusedDeciders(problem).find(
    ({ role, file }) =>
      !(file && source.files.some(({ path }) => isInside(file, meantPath(path)))) &&
      cases.some(({ verdict }) => (role === 'checker' ? verdict === 'WA' || verdict === 'PE' : verdict !== 'AC')),
  );
  return overlooked && `It may be right, because ${noticeOf(overlooked)}`;
}

function doubtfulData({ cases }: Judgement, { dataDoubt }: Source): string | undefined {
  return cases.some(({ verdict }) => verdict !== 'AC') ? dataDoubt : undefined;
}

export function unlessUnearned(judgement: Judgement, source: Source, problem: Prepared): Judgement {
  const message =
    untestedToolchain(judgement, source, problem) ??
    overlookedDecider(judgement, source, problem) ??
    doubtfulData(judgement, source);
  if (!message) return judgement;
  const diagnostics = [{ message }, ...(judgement.failure?.diagnostics ?? [])];
  return { ...judgement, failure: { verdict: 'JE', diagnostics } };
}
