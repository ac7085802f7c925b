// The tests that a package has for its validators and its checker.

import { basename } from 'node:path';
import type { Verdict } from '../../model/verdict.ts';
import { elementsAt, type XmlElement } from '../../system/xml.ts';
import type { SelfTest, SelfTests } from '../format.ts';
import { type Descriptor, MAIN_TESTSET } from './descriptor.ts';

const CHECKER_VERDICTS = new Map<string | undefined, Verdict>([
  ['ok', 'AC'],
  ['wrong-answer', 'WA'],
  ['presentation-error', 'PE'],
  ['crashed', 'JE'],
]);

export const groupArgs = (testset = MAIN_TESTSET, group = ''): string[] => [
  ...['--testset', testset || MAIN_TESTSET],
  ...(group ? ['--group', group] : []),
];

export const validatorsIn = (xml: Descriptor): XmlElement[] => [
  ...xml.all('assets/validator'),
  ...xml.all('assets/validators/validator'),
];

function testsOf(xml: Descriptor, programs: XmlElement[]): (SelfTest & { said: string | undefined })[] {
  return programs.flatMap((program) =>
    elementsAt(program, 'testset').flatMap((testset) =>
      elementsAt(testset, 'tests/test').map(({ attributes }, index) => {
        const pathOf = (kind: 'input' | 'output' | 'answer'): string => xml.testPath(testset, kind, index + 1);
        const inputFile = pathOf('input');
        const common = { name: basename(inputFile), group: '', inputFile, said: attributes.verdict, isText: true };
        if (program.name === 'checker')
          return { ...common, answerFile: pathOf('answer'), outputFile: pathOf('output') };
        return { ...common, answerFile: '', validatorArgs: groupArgs(attributes.testset, attributes.group) };
      }),
    ),
  );
}

export function selfTestsIn(xml: Descriptor): SelfTests {
  const inputs = testsOf(xml, validatorsIn(xml));
  const outputs = testsOf(xml, xml.all('assets/checker')).map((test) => {
    const verdict = CHECKER_VERDICTS.get(test.said);
    if (!verdict) throw xml.fault(`the checker's test ${test.name} has the unknown verdict "${test.said}"`);
    return { ...test, verdict };
  });
  return {
    validInputs: inputs.filter(({ said }) => said === 'valid'),
    invalidInputs: inputs.filter(({ said }) => said !== 'valid'),
    validOutputs: outputs.filter(({ verdict }) => verdict === 'AC'),
    invalidOutputs: outputs.filter(({ verdict }) => verdict !== 'AC'),
  };
}
