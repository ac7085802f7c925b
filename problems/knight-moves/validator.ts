import { defineValidator } from 'tiltyard/authoring';

export default defineValidator((input) => {
  let lines = 0;
  do {
    input.match(/[a-h][1-8]/y, 'a square from a1 to h8');
    input.check(++lines <= 5000, 'there are more than 5,000 lines');
    input.space();
    input.match(/[a-h][1-8]/y, 'a square from a1 to h8');
    input.newline();
  } while (!input.atEnd);
});
