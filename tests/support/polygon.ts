import { join } from 'node:path';
import { loadProblem } from '../../harness/problem/load-problem.ts';
import { packageWith } from './package.ts';

export const source = (path, type = 'js') => `<source path="${path}" type="${type}"/>`;

/** Each of `tests` is the attributes of one test. */
export function problemXml({ tests = ['sample="true"', '', ''], judging = '', groups = '', assets = '', rest = '' }) {
  return `<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="3" short-name="double">
  <names><name language="russian" value="Удвоение"/><name language="english" value="Double &amp; more"/></names>
  <judging ${judging}>
    <testset name="tests">
      <time-limit>20000</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>${tests.length}</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>${tests.map((attributes) => `<test method="manual" ${attributes}/>`).join('')}</tests>
      <groups>${groups}</groups>
    </testset>
  </judging>
  <assets>${assets}</assets>
  ${rest}
</problem>
`;
}

/** The files of a Windows package, in which test n has the input n and the answer 2n. */
export function polygonFiles(parts = {}) {
  const tests = Array.from({ length: parts.tests?.length ?? 3 }, (_, index) => [
    [`tests/0${index + 1}`, `${index + 1}\r\n`],
    [`tests/0${index + 1}.a`, `${2 * (index + 1)}\r\n`],
  ]);
  return { 'problem.xml': problemXml(parts).replaceAll('\n', '\r\n'), ...Object.fromEntries(tests.flat()) };
}

export const loadPolygon = (parts, files = {}) =>
  loadProblem(join(packageWith({ ...polygonFiles(parts), ...files }), 'double'));
