import { defineValidator } from 'tiltyard/authoring';

export default defineValidator((input) => {
  const taken = new Set<string>();
  do {
    const square = input.match(/[A-H][1-8]/y, 'a square from A1 to H8');
    input.check(!taken.has(square), `two pieces start on ${square}`);
    taken.add(square);
  } while (!input.atLineEnd);
  input.within(taken.size - 1, 0, 63, 'the number of knights');
  input.newline();
});
