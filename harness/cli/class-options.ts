import type { Options } from 'yargs';
import { type ClassLayout, LAYOUTS } from '../grade/intake/layout.ts';
import { lastOf, SINGLE } from './options.ts';

/** How to read a class and its roster. */
export const CLASS_OPTIONS = {
  encoding: { ...SINGLE, describe: 'Of CSV files and file names that are not UTF-8, such as windows-1252' },
  layout: { choices: LAYOUTS, coerce: lastOf<ClassLayout>, describe: 'How the class is laid out [default: a guess]' },
  teams: { type: 'boolean', describe: "The work is groups'; --no-teams says that it is each student's own" },
  'git-times': { type: 'boolean', describe: 'Take the last commit to a graded file for the hand-in time' },
  'at-deadline': {
    type: 'boolean',
    describe: "Grade each clone's last commit before the deadline; implies --git-times",
  },
} as const satisfies Record<string, Options>;
