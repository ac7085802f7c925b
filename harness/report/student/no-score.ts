import type { Status } from '../../model/grade.ts';

/** As the student is told it. */
export const WHY_NO_SCORE: Partial<Record<Status, string>> = {
  suspect: 'Your work passes a check that is made to fail, so your teacher will look at it.',
  'judge-error': 'The judge failed while it ran your work. That is not your fault.',
  'no-submission': 'No submission was found for you.',
  'no-solution': 'Your submission holds no program that could be run.',
  'none-in-time': 'No commit from before the deadline was found in your repository.',
  ambiguous: 'It was not clear which file of your submission is the program to run.',
  unreadable: 'Your submission could not be opened.',
  'not-judged': 'Grading stopped before your submission was finished.',
};
