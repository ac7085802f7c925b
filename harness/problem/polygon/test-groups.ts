// Polygon's groups, each after those that it depends on.

import { groupBy } from '../../model/collections.ts';
import { REGRESSION_GROUP, SAMPLE_GROUP, TOP_GROUP } from '../../model/group.ts';
import { elementsAt, type XmlElement } from '../../system/xml.ts';
import type { Descriptor } from './descriptor.ts';
import { MOST_POINTS, type PolygonTest } from './tests.ts';

export interface TestGroup {
  /** As tiltyard shows it. */
  name: string;
  tests: PolygonTest[];
  points: number;
  /** It earns points as a whole, not test by test. */
  isComplete: boolean;
  requires: string[];
}

const POLICIES = ['complete-group', 'each-test'];

/** A case is public if its name starts with `sample/`, so no other group may have that name. */
function namesOf(members: Map<string, PolygonTest[]>): Map<string, string> {
  const ofSamples = [...members].find(([, tests]) => tests.every(({ isSample }) => isSample))?.[0];
  const taken = new Set([SAMPLE_GROUP, REGRESSION_GROUP, TOP_GROUP]);
  const nameOf = (given: string): string => {
    if (given === ofSamples) return SAMPLE_GROUP;
    if (given === '') return TOP_GROUP;
    let name = given.replaceAll('/', '-');
    while (taken.has(name)) name = `group-${name}`;
    taken.add(name);
    return name;
  };
  return new Map(Array.from(members.keys(), (given) => [given, nameOf(given)]));
}

export function readGroups(xml: Descriptor, testset: XmlElement, tests: PolygonTest[]): TestGroup[] {
  const declared = new Map(elementsAt(testset, 'groups/group').map((each) => [each.attributes.name ?? '', each]));
  // Samples that are in no group make one of their own. No attribute can hold a NUL.
  const members = groupBy(tests, ({ group, isSample }) => group || (isSample ? '\0' : ''));
  const names = namesOf(members);
  const empty = [...declared].find(([name, { attributes }]) => !members.has(name) && Number(attributes.points) > 0);
  if (empty) throw xml.fault(`the group "${empty[0]}" has points, but no tests`);
  const [ordered, open] = [new Map<string, TestGroup>(), new Set<string>()];
  const visit = (given: string): void => {
    if (ordered.has(given)) return;
    if (open.has(given)) throw xml.fault(`the group "${given}" depends on itself`);
    open.add(given);
    const needs = elementsAt(declared.get(given), 'dependencies/dependency').map((each) => each.attributes.group ?? '');
    const unknown = needs.find((name) => !members.has(name) && !declared.has(name));
    if (unknown !== undefined) throw xml.fault(`the group "${given}" depends on "${unknown}", which is no group`);
    const present = needs.filter((name) => members.has(name));
    present.forEach(visit);
    const { points, 'points-policy': policy = 'each-test' } = declared.get(given)?.attributes ?? {};
    if (!POLICIES.includes(policy))
      throw xml.fault(`the group "${given}" has the points-policy "${policy}"`, `Use ${POLICIES.join(' or ')}.`);
    const [own, isComplete] = [members.get(given) ?? [], policy === 'complete-group'];
    const stated = isComplete && points !== undefined && xml.number(points, `"points" of "${given}"`, 0, MOST_POINTS);
    ordered.set(given, {
      name: names.get(given) as string,
      tests: own,
      isComplete,
      points: stated || own.reduce((sum, test) => sum + (test.points ?? 0), 0),
      requires: present.map((name) => names.get(name) as string),
    });
  };
  for (const given of members.keys()) visit(given);
  return [...ordered.values()];
}
