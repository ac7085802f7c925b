import type { Platform } from '../platform.ts';
import { gradebook } from './gradebook.ts';
import { labels } from './labels.ts';

export const canvas: Platform<'canvas'> = {
  id: 'canvas',
  name: 'Canvas',
  labels,
  headings: {
    id: ['canvasid', 'canvasuserid'],
    number: ['sisuserid', 'sisid', 'integrationid'],
    username: ['sisloginid'],
    section: ['rootaccount'],
  },
  gradebook,
  ids: 'own-numbers',
  filesGroupUnderMember: true,
  feedback: {
    steps: [
      'In Canvas, open the assignment\'s menu in the gradebook, choose "Re-Upload Submissions", and give it feedback.zip.',
      "Canvas names each page after the student's own file. Tell them to rename it to feedback.html.",
    ],
    // Under the name of the student's own file, the page opens in their editor.
    preface: '<!-- This is your feedback. To read it, rename this file to feedback.html and open it. -->\n',
    whyNameless: 'no uploaded file to answer',
  },
  latePolicyAdvice:
    'Canvas may apply its own late penalty to the scores that you upload. Use that or this one, not both.',
};
