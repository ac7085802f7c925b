import { readCalls } from '../../authoring/values/calls.ts';
import { callText } from '../../check/values/call-text.ts';
import type { Prepared } from '../../judge/rules.ts';
import { knownLimits, type Problem } from '../../model/problem.ts';
import { listed } from '../../model/text.ts';
import { voidNotice } from '../../problem/call-cases.ts';
import { formatOf, loadProblem } from '../../problem/load-problem.ts';
import { visible } from '../../report/plain-text.ts';
import { defineCommand } from '../command.ts';
import { MACHINE_OPTIONS, type MachineArgs } from '../options.ts';
import { startHarness } from '../preparing.ts';
import { paint } from '../screen.ts';

async function withTestsListed(problem: Problem): Promise<Prepared> {
  const harness = await startHarness({} as MachineArgs);
  return harness.call({}, (judge) => harness.withCases(judge, problem));
}

function formLines({ call, voidMethods = [], programs, suite }: Problem & Partial<Prepared>): string[] {
  if (suite) return [visible(`The tests import ${listed(suite.modules, 20)} from the solution.`)];
  const unchecked = voidMethods.length > 0 ? [visible(voidNotice(voidMethods))] : [];
  if (call) return [`Export or declare ${call}, in TypeScript or JavaScript. Each case calls it.`, ...unchecked];
  return programs.driver ? ["The problem's driver imports the solution, which is in TypeScript or JavaScript."] : [];
}

export const addShow = defineCommand(
  'show <problem>',
  "Show a problem's statement, samples, limits and groups",
  (command) =>
    command
      .positional('problem', { type: 'string', demandOption: true, describe: 'An id or a folder' })
      .options({ json: MACHINE_OPTIONS.json }),
  async (args, screen) => {
    // Loading the Markdown parser would slow every other command.
    const { statementLines } = await import('../../report/statement.ts');
    const loaded = loadProblem(args.problem);
    const problem = loaded.testFiles ? await withTestsListed(loaded) : loaded;
    const { id, title, comparison, groups, notices, call } = problem;
    const limits = knownLimits(problem);
    const [statement, samples] = [formatOf(problem).statement(problem), formatOf(problem).samples(problem)];
    const shown = samples.map(({ input, ...rest }) => ({
      ...rest,
      input: call ? callText(readCalls(input ?? '', call)) : input,
    }));
    screen.print(...statementLines(paint, problem, statement, shown), ...formLines(problem));
    screen.json({
      id,
      title,
      limits,
      comparison,
      call,
      groups,
      statement,
      samples,
      notices,
    });
  },
);
