import { resolve } from 'node:path';
import type { Harness } from '../../core/harness.ts';
import { readAssignment } from '../../grade/assignment/read-assignment.ts';
import { overridesFor } from '../../grade/coursework.ts';
import { calibrate } from '../../judge/calibrate.ts';
import type { LocalJudge } from '../../judge/local-judge.ts';
import type { Prepared } from '../../judge/rules.ts';
import { assignmentInKit } from '../../kit/own-tests.ts';
import { EXTRAS, type Extra } from '../../kit/part.ts';
import type { Overrides } from '../../model/options.ts';
import type { ProblemDefinition } from '../../model/problem.ts';
import { withRequest } from '../../model/request.ts';
import { listed, plural } from '../../model/text.ts';
import { loadDefinition } from '../../problem/load-problem.ts';
import { visible } from '../../report/plain-text.ts';
import { indent, mark } from '../../report/terminal.ts';
import { shownPath } from '../../system/files.ts';
import { defineCommand } from '../command.ts';
import { JUDGING_OPTIONS, type JudgingArgs, overridesOf, REPEATABLE, SINGLE } from '../options.ts';
import { noteMeasuring, printNotices, startHarness } from '../preparing.ts';
import { paint } from '../screen.ts';

const { out, format, ...RULE_OPTIONS } = JUDGING_OPTIONS;

/** As `grade` would have it. A time limit that is left to be measured is measured now, since the kit has no solutions. */
async function settled(
  harness: Harness,
  judge: LocalJudge,
  given: ProblemDefinition,
  flags: Overrides,
): Promise<Prepared> {
  const problem = await harness.withCases(judge, given, flags);
  const timed = problem.timing?.isPending ? await calibrate(judge, problem, () => noteMeasuring(problem)) : problem;
  printNotices(timed);
  return timed;
}

export const kitCommand = defineCommand(
  'kit <problem>',
  'Write what students may have: the statement, starter code and public cases',
  (command) =>
    command
      .positional('problem', { type: 'string', demandOption: true, describe: 'An id, a folder or an assignment.yaml' })
      .options({
        out: { ...SINGLE, demandOption: true, describe: 'The folder to write the kit in' },
        starter: { ...SINGLE, describe: 'The file or folder of code that students start from' },
        with: { ...REPEATABLE, choices: EXTRAS, describe: 'Also hand this out, as it holds no secret; repeatable' },
        public: {
          ...REPEATABLE,
          describe: 'Hand out this part of the starter code or attachments as it is; repeatable',
        },
        ...RULE_OPTIONS,
      })
      .example('tiltyard kit assignment.yaml --out handout', 'A kit for a whole homework'),
  async (args, screen) => {
    const [{ buildKit }, { tryKit }, { Unsolved }, { requireApart, writeKit }] = await Promise.all([
      import('../../kit/build-kit.ts'),
      import('../../kit/try-kit.ts'),
      import('../../kit/unsolved.ts'),
      import('../../kit/write-kit.ts'),
    ]);
    const read = readAssignment(args.problem);
    const assignment = read && { ...assignmentInKit(read), path: resolve(args.problem) };
    const definitions = assignment?.parts.map(({ problem }) => problem) ?? [loadDefinition(args.problem)];
    const starter = args.starter ?? assignment?.starter;
    const homes = definitions.flatMap(({ folder, casesFolder, solutionsFolder }) => [
      folder,
      casesFolder,
      solutionsFolder,
    ]);
    const sources = [...homes, starter, assignment?.path, assignment?.adjustments].filter((path) => path !== undefined);
    requireApart(args.out, sources);
    const overrides = overridesOf({
      ...args,
      format: undefined,
    } as JudgingArgs);
    const harness = await startHarness(args);
    const { kit, counts } = await harness.call({}, async (judge) => {
      const problems: Prepared[] = [];
      for (const each of definitions)
        problems.push(
          await settled(
            harness,
            judge,
            withRequest(each, { starter }),
            overridesFor(each, { problems: definitions, assignment }, overrides),
          ),
        );
      const extras = (args.with ?? []) as Extra[];
      const kit = await buildKit(judge, problems as [Prepared], {
        assignment,
        starter,
        extras,
        declaredPublic: args.public,
        typecheck: args.typecheck,
      });
      for (const { problem, path } of kit.handouts) await new Unsolved(judge, problem, args.public ?? []).require(path);
      return { kit, counts: await tryKit(judge, kit, problems) };
    });
    harness.closing.throwIfAborted();
    const { removed, foreign } = writeKit(args.out, kit.files);
    const notes = [
      ...kit.notes,
      removed.length > 0 && `Removed, as only the last kit had them: ${listed(removed)}.`,
      foreign.length > 0 &&
        `No part of the kit, and left as they are: ${listed(foreign, 20)}. Check them before you hand out the folder.`,
    ].filter((note) => note !== false);
    const problems = kit.entries.map(({ title, page, command }, at) => ({
      title,
      page,
      command,
      cases: counts[at] ?? 0,
    }));
    const lines = problems.map(({ title, page, command, cases }) =>
      [`${title}: ${page}, ${plural(cases, 'public case')}`, command].filter(Boolean).join(', run by '),
    );
    screen.print(
      `${mark(paint, true)} ${visible(shownPath(args.out))}  ${paint.dim(plural(kit.files.length, 'file'))}`,
      ...indent([...lines, ...(kit.command ? [`All at once: ${kit.command}`] : []), ...notes].map(visible)),
    );
    screen.json({
      command: 'kit',
      folder: shownPath(args.out),
      problems,
      files: kit.files.map(([path]) => path),
      notes,
    });
  },
);
