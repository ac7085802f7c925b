import type { Argv, FallbackCompletionFunction } from 'yargs';
import { knownProblemFolders } from '../problem/workspace.ts';

const TAKE_A_PROBLEM = ['run', 'verify', 'generate', 'stress', 'grade', 'show', 'export'];

/** Commands and flags come from yargs; this adds problem ids. Where nothing is offered, the shell offers files. */
const complete: FallbackCompletionFunction = (current, argv, offerDefaults, done) => {
  const [, command = '', ...rest]: string[] = argv._.map(String);
  const earlier = rest.filter((word) => word !== current && word !== '');
  if (current.startsWith('-') || !TAKE_A_PROBLEM.includes(command) || command === current) return offerDefaults();
  done(earlier.length === 0 ? [...knownProblemFolders().keys()] : []);
};

export function addCompletion(cli: Argv): void {
  cli.completion('completion', 'Print a completion script for bash or zsh', complete);
}
