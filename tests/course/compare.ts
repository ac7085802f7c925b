import { folderWith } from '../support/cli.ts';
import { folderWithPackages } from './installed.ts';

/** The course with a student's files laid over it, as a teacher would run it by hand. */
export const laidOut = (course, work) =>
  'package.json' in course ? folderWithPackages({ ...course, ...work }) : folderWith({ ...course, ...work });

/** Whether each test passed, by its own title. */
export const passesIn = ({ cases }) =>
  Object.fromEntries(cases.map(({ name, verdict }) => [name.split(' > ').at(-1), verdict === 'AC']));
