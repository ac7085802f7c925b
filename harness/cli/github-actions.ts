import { messageOf } from '../model/errors.ts';
import type { Report } from '../model/report.ts';
import type { PageContext } from '../report/formats.ts';
import { annotationCommands, appendStepSummary } from '../report/github.ts';
import { warn } from './screen.ts';

/** Does nothing outside GitHub Actions. A failure here never changes the exit code. */
export function tellGithubActions(report: Report, context: PageContext, isJson = false): void {
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE, GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_ACTIONS !== 'true') return;
  // The runner reads commands from both streams.
  const stream = isJson ? process.stderr : process.stdout;
  try {
    const commands = annotationCommands(report, GITHUB_WORKSPACE || '.', (each) => context.sourcesOf(each)[0]?.path);
    for (const command of commands) stream.write(`${command}\n`);
    if (GITHUB_STEP_SUMMARY) appendStepSummary(report, GITHUB_STEP_SUMMARY);
  } catch (error) {
    warn(`Note: could not report to GitHub Actions: ${messageOf(error)}`);
  }
}
