import { defineInteractor } from 'tiltyard/authoring';

export default defineInteractor(({ input, answer, send, receive }) => {
  send(Number(input) - 1);
  return receive() === input.trim() + answer || 'Not the next number.';
});
