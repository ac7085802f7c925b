import { defineValidator } from 'tiltyard/authoring';

export default defineValidator((input) => {
  // The board has 64 squares, so keeping them distinct also keeps to the limit of 63 knights.
  const taken = new Set<string>();
  do {
    const square = input.match(/[A-H][1-8]/y, 'a square from A1 to H8');
    input.check(!taken.has(square), `two pieces start on ${square}`);
    taken.add(square);
  } while (!input.atLineEnd);
  input.newline();
});
