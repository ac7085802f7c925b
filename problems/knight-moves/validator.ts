import { defineValidator } from 'tiltyard/authoring';

export default defineValidator((input) => {
  let lines = 0;
  do {
    input.match(/[a-h][1-8]/y, 'a square from a1 to h8');
    lines++;
    input.space();
    input.match(/[a-h][1-8]/y, 'a square from a1 to h8');
    input.newline();
  } while (!input.atEnd);
  input.within(lines, 1, 5000, 'the number of lines');
});
