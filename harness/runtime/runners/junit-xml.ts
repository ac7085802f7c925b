// Reads the test cases of a JUnit XML report.
import { SaxesParser } from 'saxes';
import type { TestFailure } from './messages.ts';

export interface ReportedCase {
  titles: string[];
  /** Whatever in the report may name its file. */
  places: string[];
  failure?: TestFailure | 'skipped';
}

const KINDS: Record<string, TestFailure['kind']> = { failure: 'assertion', error: 'error' };

/** Throws if it is not XML. */
export function casesIn(xml: string): ReportedCase[] {
  const parser = new SaxesParser();
  const [cases, suites]: [ReportedCase[], Record<string, string>[]] = [[], []];
  let [current, failure]: [ReportedCase | undefined, TestFailure | undefined] = [undefined, undefined];
  parser.on('opentag', ({ name, attributes }) => {
    const kind = KINDS[name];
    if (name === 'testsuite') suites.push(attributes);
    if (name === 'testcase') {
      const { classname = '', name: title = '', file = '' } = attributes;
      const places = [file, classname, ...suites.flatMap((suite) => [suite.file ?? '', suite.name ?? ''])];
      // A suite's name is often its class's, or the start of the test's own.
      const titles = [...new Set([...suites.map((suite) => suite.name ?? ''), classname])].filter(
        (each) => each !== '' && each !== title,
      );
      current = { titles: [...titles, title], places };
      cases.push(current);
    }
    if (current && name === 'skipped') current.failure ??= 'skipped';
    if (current && kind) {
      failure = { kind, message: attributes.message ? `${attributes.message}\n` : '' };
      current.failure = failure;
    }
  });
  for (const event of ['text', 'cdata'] as const)
    parser.on(event, (text) => {
      if (failure) failure.message = (failure.message + text).slice(0, 4000);
    });
  parser.on('closetag', ({ name }) => {
    if (failure) failure.message = failure.message.trim() || 'It failed.';
    failure = undefined;
    if (name === 'testsuite') suites.pop();
    if (name === 'testcase') current = undefined;
  });
  parser.write(xml).close();
  return cases;
}
