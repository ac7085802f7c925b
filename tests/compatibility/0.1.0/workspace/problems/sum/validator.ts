import { defineValidator } from 'tiltyard/authoring';

export default defineValidator((input) => {
  do {
    const count = input.int(1, 20);
    input.space();
    input.ints(count, 1, 99);
    input.check(input.atLineEnd, 'too many numbers');
    input.newline();
  } while (!input.atEnd);
  input.match(/$/, 'the end');
  input.end();
});
