import { defineChecker } from 'tiltyard/authoring';

const total = (text: string): number => text.split(' ').reduce((sum, word) => sum + Number(word), 0);

export default defineChecker(
  ({ input, output, answer }) => (total(output) === Number(input) && total(output) === total(answer)) || 'Another sum.',
);
