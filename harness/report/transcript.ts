import type { Utterance } from '../model/result.ts';

/** As in Kattis's .interaction files: "<" is what the solution read, and ">" what it wrote. */
export function transcriptLines(transcript: Utterance[] = []): string[] {
  return transcript.flatMap(({ from, text, afterGap }) => [
    ...(afterGap ? ['…'] : []),
    `${from === 'solution' ? '>' : '<'} ${text}`,
  ]);
}
