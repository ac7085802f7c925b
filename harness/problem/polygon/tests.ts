import { DEFAULT_LIMITS, type Limits, MAX_CASES, MAX_MEMORY_MIB, MAX_TIME_SECONDS, MIB } from '../../model/limits.ts';
import { elementsAt, type XmlElement } from '../../system/xml.ts';
import { type Descriptor, MAIN_TESTSET, textIn } from './descriptor.ts';

export const MOST_POINTS = 1e9;

export interface PolygonTest {
  /** Its number, with as many digits as the last has. */
  label: string;
  inputFile: string;
  answerFile: string;
  isSample: boolean;
  /** Empty if it is in none. */
  group: string;
  points: number | undefined;
}

export function mainTestset(xml: Descriptor): XmlElement {
  const testsets = xml.all('judging/testset');
  const main =
    testsets.length === 1 ? testsets[0] : testsets.find(({ attributes }) => attributes.name === MAIN_TESTSET);
  if (!main) throw xml.fault(`there is no <testset name="${MAIN_TESTSET}">`);
  return main;
}

export function limitsOf(xml: Descriptor, testset: XmlElement): Limits {
  const limit = (name: string, least: number, most: number): number =>
    xml.number(textIn(testset, name), `<${name}>`, least, most);
  return {
    timeMs: Math.round(limit('time-limit', 1, MAX_TIME_SECONDS * 1000)),
    memoryMiB: limit('memory-limit', MIB, MAX_MEMORY_MIB * MIB) / MIB,
    outputMiB: DEFAULT_LIMITS.outputMiB,
  };
}

export function readTests(xml: Descriptor, testset: XmlElement): PolygonTest[] {
  const listed = elementsAt(testset, 'tests/test');
  const count = Math.floor(
    xml.number(textIn(testset, 'test-count') ?? `${listed.length}`, '<test-count>', 1, MAX_CASES),
  );
  // Old packages give only the count.
  if (listed.length > 0 && listed.length !== count)
    throw xml.fault(`<test-count> is ${count}, but ${listed.length} tests are listed`);
  return Array.from({ length: count }, (_, index) => {
    const { sample, group = '', points } = listed[index]?.attributes ?? {};
    const number = index + 1;
    return {
      label: String(number).padStart(Math.max(2, String(count).length), '0'),
      inputFile: xml.testPath(testset, 'input', number),
      answerFile: xml.testPath(testset, 'answer', number),
      isSample: sample === 'true',
      group,
      points: points === undefined ? undefined : xml.number(points, `"points" of test ${number}`, 0, MOST_POINTS),
    };
  });
}
