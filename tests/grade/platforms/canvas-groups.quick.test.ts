import { expect, test } from 'vitest';
import { labelReader } from '../../../harness/grade/intake/labels.ts';

test.each([
  ['several groups', { 'team_1_5_501_main.ts': 'team_1 5 main.ts', 'team_2_8_502_main.ts': 'team_2 8 main.ts' }],
  ['one with two files', { 'team_1_5_501_main.ts': 'team_1 5 main.ts', 'team_1_5_502_1_b.ts': 'team_1 5 1_b.ts' }],
  ['a late one', { 'team_1_5_501_a.ts': 'team_1 5 a.ts', 'team_2_LATE_8_502_a.ts': 'team_2 8 a.ts' }],
  ['one that typed its work', { 'team_1_5_501_a.ts': 'team_1 5 a.ts', 'team_2_8_text.html': 'team_2 8 text.html' }],
  ['one among others', { 'lab_b_3_4105_88017_a.ts': 'lab_b_3 4105 a.ts', 'owls_4110_88002_a.ts': 'owls 4110 a.ts' }],
  ['a year', { 'lab_2026_41_880_a.ts': 'lab_2026 41 a.ts', 'owls_42_881_a.ts': 'owls 42 a.ts' }],
  ['long ids', { 'li_4105_880_71_a.ts': 'li 4105 71_a.ts', 'li_4106_881_72_a.ts': 'li 4106 72_a.ts' }],
  ['a student who numbers files', { 'doe_12_345_1_a.ts': 'doe 12 1_a.ts', 'doe_12_346_2_b.ts': 'doe 12 2_b.ts' }],
  ['namesakes who do', { 'doe_12_345_1_a.ts': 'doe 12 1_a.ts', 'doe_13_346_2_a.ts': 'doe 13 2_a.ts' }],
  ['namesakes with one name', { 'doe_12_345_101_a.ts': 'doe 12 101_a.ts', 'doe_13_346_101_a.ts': 'doe 13 101_a.ts' }],
  ['a student number', { 'doe_12_345_2024001_a.ts': 'doe 12 2024001_a.ts', 'roe_13_350_a.ts': 'roe 13 a.ts' }],
  ['a course number', { 'doe_12_345_350_a.ts': 'doe 12 350_a.ts', 'roe_13_351_a.ts': 'roe 13 a.ts' }],
])("Canvas: a group's number is told from a user's id: %s", (_, expected) => {
  const reader = labelReader(Object.keys(expected));
  const parse = (name) => reader(name).label;
  const read = Object.keys(expected).map((each) => [parse(each).name, parse(each).key, parse(each).file].join(' '));
  expect(read).toEqual(Object.values(expected));
});
