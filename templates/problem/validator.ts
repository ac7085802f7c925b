import { defineValidator } from 'tiltyard/authoring';

export default defineValidator((input) => {
  const count = input.int(1, 1000);
  input.newline();
  input.ints(count, -1000, 1000);
  input.newline();
});
