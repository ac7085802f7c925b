// Moodle gives each student a folder, `Jane Doe_101_assignsubmission_file`, or puts that before each file.

import { phrase, theOption } from '../../../model/phrase.ts';
import { clip } from '../../../model/text.ts';
import type { Label } from '../../intake/hand-in.ts';
import type { Platform } from '../platform.ts';
import { worksheet } from './worksheet.ts';

const NAME = /^(?<name>.*?)(?:_(?<id>\d*))?_assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>.*))?$/s;
const MOST_NAME_CHARACTERS = 48;

/**
 * Moodle reads only the id, after the first underscore, and skips a name that begins with `.` or `~`. It takes this
 * flat form whether the download had folders or not.
 */
function returnNameOf(name: string, id: string): string {
  const words = clip(name, MOST_NAME_CHARACTERS).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['Participant'];
  return `${words.join(' ')}_${id}_assignsubmission_file_feedback.html`;
}

function readLabel(text: string): Label | undefined {
  const { id, name = '', plugin, file = '' } = NAME.exec(text)?.groups ?? {};
  if (!plugin) return undefined;
  return {
    key: id || name || text,
    isAnonymous: !id,
    name,
    file,
    online: plugin === 'onlinetext',
    returnName: id ? returnNameOf(name, id) : undefined,
  };
}

export const moodle: Platform<'moodle'> = {
  id: 'moodle',
  name: 'Moodle',
  labels: { reader: () => readLabel },
  headings: {
    maximum: ['maximumgrade'],
    changeable: ['gradecanbechanged'],
    submitted: ['lastmodifiedsubmission'],
    comments: ['feedbackcomments'],
  },
  gradebook: worksheet,
  ids: 'own-numbers',
  feedback: {
    steps: [
      'Upload the grading worksheet first. Once feedback.zip is in, Moodle takes its rows for outdated and skips them.',
      'Then turn on the assignment\'s "Feedback files". Among its grading actions, choose',
      '"Upload multiple feedback files in a zip", and give it feedback.zip.',
    ],
    whyNameless: 'no id of its own in the download',
    // Moodle looks a group's id up among the students' ids, and only a roster shows which kind a download has.
    obstacle: ({ student }, roster, teams) =>
      teams === false || roster?.matches?.has(student.id)
        ? undefined
        : `the id could be a group's; give the worksheet as ${theOption('roster')}, or ${theOption('teams', false)}`,
  },
  howToGiveTimes: phrase`Give the grading worksheet as ${theOption('roster')}, or the late times under submitted in the adjustments.`,
};
