// The problem's programs that judging runs. Each comes with the files that it imports, and with no others.
import { realpathSync } from 'node:fs';
import { posix, relative, resolve, sep } from 'node:path';
import { readProblemProgram } from '../compile/project/from-disk.ts';
import { bytesOf } from '../compile/source.ts';
import type { Prepared } from '../judge/rules.ts';
import { listed } from '../model/text.ts';
import { isFolder, shownPath } from '../system/files.ts';
import type { Guard } from './guard.ts';
import { type Extra, NOTHING, type Part, under } from './part.ts';
import { publicSettings } from './public-settings.ts';

type Role = 'checker' | 'interactor' | 'driver';

async function copyProgram(problem: Prepared, role: Role, guard: Guard): Promise<Part> {
  const path = problem.programs[role] as string;
  const { files } = await readProblemProgram(path, problem);
  const fix = `Change the ${role} so that it does without${role === 'driver' ? '' : `, or leave out --with ${role}`}.`;
  for (const file of files) guard.read(resolve(file.path), `which the ${role} needs`, fix);
  const [first] = files;
  const within = relative(realpathSync(path), realpathSync(first.path)).split(sep).filter(Boolean);
  const start = isFolder(path) ? posix.join(first.key, ...within.map(() => '..')) : first.key;
  const copies = await Promise.all(
    files.map(async (file) => (await publicSettings(file)) ?? [file.key, bytesOf(file)]),
  );
  return {
    settings: { programs: { [role]: posix.join(role, start) } },
    files: under(role, copies as Part['files']),
    notes: [
      `Students can read the ${role}: ${listed(
        files.map((file) => shownPath(file.path)),
        20,
      )}.`,
    ],
  };
}

function withoutChecker({ call, comparison }: Prepared): Part {
  return {
    settings: {
      comparison: call ? comparison : { mode: 'tokens' },
      notices: [
        "This problem may have several right answers, and the kit lacks the teacher's checker. So WA here means only that yours differs from the sample's.",
      ],
    },
    files: [],
    notes: [
      "The checker is left out, as it may hold a secret. A right answer other than the sample's gets WA in the kit, and students are told so. To include it, give --with checker.",
    ],
  };
}

const WITHOUT_INTERACTOR: Part = {
  settings: { cases: [], notices: ["This problem is interactive, and the kit lacks the teacher's interactor."] },
  files: [],
  notes: [
    'The interactor is left out, as it may hold a secret, so students can run no case. To include it, give --with interactor.',
  ],
};

export async function publicArbiter(problem: Prepared, guard: Guard, extras: Extra[]): Promise<Part> {
  const role = (['interactor', 'checker'] as const).find((each) => problem.programs[each]);
  if (!role) return NOTHING;
  if (extras.includes(role)) return copyProgram(problem, role, guard);
  return role === 'checker' ? withoutChecker(problem) : WITHOUT_INTERACTOR;
}

/** Solutions cannot run without these, and share a process with them. */
export async function publicDriver(problem: Prepared, guard: Guard): Promise<Part> {
  if (problem.programs.driver) return copyProgram(problem, 'driver', guard);
  const included = Object.entries(problem.submissions?.included ?? {}).flatMap(([language, files]) =>
    files.map(({ key, text }) => ({ path: `include/${language}/${key}`, text })),
  );
  for (const { path, text } of included)
    guard.requireNoCopy(Buffer.from(text), path, 'which every solution gets', 'Remove it.');
  const paths = included.map(({ path }) => path);
  return { ...NOTHING, notes: paths.length > 0 ? [`Students can read ${listed(paths, 20)}.`] : [] };
}
