// Turns a problem's test files into its cases.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ReadCourse, readCourse } from '../../course/read-course.ts';
import { languagesWith, placeSubmission } from '../../course/submission.ts';
import type { Course, Suite } from '../../course/suite.ts';
import { InputError } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import { isOfTests, secretsOf, starterOf, type TestsProblem } from '../../model/problem.ts';
import { formatOf } from '../../problem/load-problem.ts';
import { withTests } from '../../problem/test-cases.ts';
import { publicnessIn } from '../../problem/test-files.ts';
import { CONFIG_NAME } from '../../problem/workspace.ts';
import { readSolution } from '../../project/from-disk.ts';
import type { Project } from '../../project/project.ts';
import { CachedRecord } from '../../system/cache/cached-record.ts';
import { filesAt, sha256, shownPath, statOf } from '../../system/files.ts';
import { buildDigest } from '../../system/installation.ts';
import type { LocalJudge } from '../local-judge.ts';
import type { Prepared } from '../rules.ts';
import { type Equipment, equipmentFor } from './equipment.ts';
import { requireTeachersTests } from './faults.ts';
import { courseNotices } from './notices.ts';
import { type CourseSurvey, survey, type TeacherCode } from './survey.ts';

interface ListedSuite {
  suite: Suite;
  earners: CourseSurvey['earners'];
  notices: string[];
  /** The digest of the equipment that it was listed with. */
  equipment: string;
}

function referenceOf(problem: Prepared): string | undefined {
  const accepted = formatOf(problem)
    .examples(problem)
    .find(({ verdict }) => verdict === 'AC');
  return accepted && join(problem.solutionsFolder ?? '', accepted.name);
}

/** Or else why it has no place in the course. */
async function placed(
  judge: LocalJudge,
  problem: Prepared,
  course: Course,
  project: Project,
): Promise<TeacherCode | string> {
  const found = await placeSubmission(course, project, languagesWith(problem.languages, [course]), judge.signal);
  if (!('source' in found)) return `does not fit the tests. ${found.notes.join(' ')}`;
  return { name: project.name, files: found.source.files.filter(({ role }) => role !== 'spare') };
}

export async function readTeacherCode(
  judge: LocalJudge,
  problem: Prepared,
  course: Course,
  path: string,
): Promise<TeacherCode> {
  const languages = languagesWith(problem.languages, [course]);
  const project = await readSolution(path, problem, { languages, signal: judge.signal });
  const code = await placed(judge, problem, course, project);
  if (typeof code !== 'string') return code;
  throw new InputError('bad-problem', `${project.name} ${code}`, 'Name each of its files as the tests import it.');
}

export async function readReference(
  judge: LocalJudge,
  problem: Prepared,
  course: Course,
): Promise<TeacherCode | undefined> {
  const path = referenceOf(problem);
  return path ? readTeacherCode(judge, problem, course, path) : undefined;
}

/** In a language whose imports do not show what is a package, the machine is asked. */
async function withUnfound({ course, graph }: ReadCourse, { unfound }: Equipment): Promise<Course> {
  const names = [...new Set(graph.unresolved.map(({ use }) => use.name))];
  const ids = unfound && names.length > 0 ? await unfound(names) : new Map<string, string>();
  for (const { use, importer } of graph.unresolved) {
    const id = ids.get(use.name);
    if (id) graph.wanted.push({ id, use, importer });
  }
  return {
    ...course,
    modules: graph.modules,
    files: course.files.map((file) => ({ ...file, uses: graph.modulesOf(file.key) })),
  };
}

/** Python imports a package as it does a student's file. Beside another module, one that nothing shows may be either. */
function requireExplained({ files, modules, ownCopies, starter }: Course): void {
  const shown = new Set([...Object.keys(ownCopies), ...starter.map(({ key }) => key)]);
  const isBesideAnother = (id: string): boolean => files.every(({ uses = [] }) => uses.length > 1 || uses[0] !== id);
  const doubtful = modules.filter((id) => /^\w+\.py$/.test(id) && !shown.has(id) && isBesideAnother(id));
  if (doubtful.length === 0) return;
  throw new InputError(
    'bad-problem',
    `The tests import ${doubtful.map((id) => id.slice(0, -3)).join(' and ')}, which is neither installed nor in the course's folder.`,
    `If that is a package, install it with pip. If students write it, add "submitted: [${modules.join(', ')}]" to ${CONFIG_NAME}.`,
  );
}

async function listAfresh(
  judge: LocalJudge,
  problem: Prepared & TestsProblem,
  excusesReference: boolean,
): Promise<ListedSuite> {
  const { machine } = judge;
  const read = await readCourse(problem, problem.kind.files);
  const equipment = await equipmentFor(machine, read.course, problem, secretsOf(problem));
  const bare = await withUnfound(read, equipment);
  // An assignment's starter code may be for its other problems.
  const given =
    read.starter &&
    (await placed(judge, problem, bare, { name: 'the starter code', files: read.starter, skipped: [] }));
  const [starter, misfit] = typeof given === 'string' ? [undefined, [`The starter code ${given}`]] : [given, []];
  const course = { ...bare, starter: [...(starter?.files ?? []), ...bare.starter] };
  if (!course.submitted && !referenceOf(problem)) requireExplained(course);
  const isPublic = publicnessIn(problem);
  const hasCopies = read.ownCopies.some(({ raw }) => raw.trim() !== '') || (!starter && read.ownCopies.length > 0);
  const { undecoyed, earners, ...found } = await survey(
    { machine, course, equipment, limits: problem.limits },
    {
      graph: read.graph,
      starter,
      isPublic,
      excusesReference,
      reference: await readReference(judge, problem, course),
      ownCopies: hasCopies ? { name: "the code in the course's folder", files: read.ownCopies } : undefined,
    },
  );
  requireTeachersTests(course, Object.keys(found.tests));
  const files = course.files.map((file) => ({
    ...file,
    decoy: undecoyed.includes(file.key) ? undefined : file.decoy,
    // The runner has the last word on what is a test.
    ...(Object.hasOwn(found.tests, file.key) && { isTest: true, isPublic: isPublic(file.key) }),
  }));
  const whole = {
    ...course,
    ...found,
    files,
    label: equipment.label,
    publicFiles: Object.keys(found.tests).filter(isPublic),
  };
  // Times differ from run to run, and must not void what is cached.
  const { overhead, home, ...lasting } = whole;
  const digest = sha256(JSON.stringify(lasting, (key, value) => (key === 'rightMs' ? value !== undefined : value)));
  return { suite: { ...whole, digest }, earners, notices: [...read.notices, ...misfit], equipment: equipment.digest };
}

function stampOf(path: string): unknown {
  const { size = 0, mtimeMs } = statOf(path) ?? {};
  return mtimeMs === undefined || size > MIB ? [size, mtimeMs] : sha256(readFileSync(path));
}

/** The list is kept between commands, by the digest of all that went into it. */
export async function listTests<P extends Prepared>(
  judge: LocalJudge,
  problem: P,
  { excusesReference = false } = {},
): Promise<P> {
  if (!isOfTests(problem)) return problem;
  const { kind, limits, languages, allowedPackages } = problem;
  const beside = [starterOf(problem), referenceOf(problem)]
    .flatMap((path) => (path ? filesAt(path) : []))
    .filter((path) => !/[\\/](node_modules|\.git)[\\/]/.test(path));
  const paths = [...Object.values({ ...kind.files.tests, ...kind.files.provided, ...kind.files.others }), ...beside];
  const record = new CachedRecord<ListedSuite>('tests', [
    [buildDigest(), process.version, judge.machine.record, shownPath(problem.folder), excusesReference],
    [kind, limits, languages, allowedPackages],
    paths.map((path) => [path, stampOf(path)]),
  ]);
  const known = record.read();
  const isCurrent = known && (await equipmentFor(judge.machine, known.suite, problem)).digest === known.equipment;
  const found = isCurrent ? known : await listAfresh(judge, problem, excusesReference);
  if (!isCurrent) record.write(found);
  const { suite } = found;
  const tests = Object.entries(suite.tests).flatMap(([each, inFile]) =>
    inFile.map(({ titles }, index) => ({ file: each, index, titles, isPublic: suite.publicFiles.includes(each) })),
  );
  const listed = withTests({ ...problem, suite }, tests);
  return {
    ...listed,
    notices: [...problem.notices, ...found.notices, ...courseNotices(listed, suite, found.earners)],
  };
}
