import { dirname, join } from 'node:path';
import { groupOf, SAMPLE_GROUP } from '../../model/group.ts';
import type { Problem } from '../../model/problem.ts';
import type { Sample } from '../../model/test-case.ts';
import { isFile } from '../../system/files.ts';
import type { XmlElement } from '../../system/xml.ts';
import { readCaseText } from '../cases.ts';
import type { Descriptor } from './descriptor.ts';

const TYPES = ['application/x-tex', 'application/pdf'];

const englishFirst = (elements: XmlElement[]): XmlElement[] =>
  elements.toSorted((left, right) => isEnglish(right) - isEnglish(left));
const isEnglish = ({ attributes }: XmlElement): number => Number(attributes.language === 'english');

export const titleIn = (xml: Descriptor): string | undefined =>
  englishFirst(xml.all('names/name'))[0]?.attributes.value?.trim() || undefined;

/** In English and as text, if the package has that. */
export function findStatement(xml: Descriptor): string | undefined {
  const statements = englishFirst(xml.all('statements/statement'));
  return TYPES.flatMap((type) => statements.filter(({ attributes }) => attributes.type === type))
    .map(({ attributes }) => xml.path(attributes.path ?? ''))
    .find(isFile);
}

/** A statement may show other texts than the tests'. An interactive test is the interactor's secret, so it has only those. */
export function samplesIn(xml: Descriptor, { cases, statementFile, kind }: Problem): Sample[] {
  return cases
    .filter(({ name }) => groupOf(name) === SAMPLE_GROUP)
    .flatMap(({ name, inputFile, answerFile }, index) => {
      const stem = statementFile && join(dirname(statementFile), `example.${String(index + 1).padStart(2, '0')}`);
      const shown = stem ? [stem, `${stem}.a`].map((path) => xml.path(path)).filter(isFile) : [];
      if (shown.length < 2 && kind.type === 'interactive') return [];
      const [input, answer] = (shown.length === 2 ? shown : [inputFile, answerFile]).map(readCaseText);
      return { name, input, answer, ...(kind.type === 'interactive' && { isDialogue: true }) };
    });
}
