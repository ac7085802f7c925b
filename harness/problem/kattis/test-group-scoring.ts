// Groups as 2025-09 has them: sample, secret, and at most one level under secret.

import { InputError } from '../../model/errors.ts';
import { SAMPLE_GROUP } from '../../model/group.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import type { ScoringGroup } from '../../model/scoring-tree.ts';
import { isFile } from '../../system/files.ts';
import { casesUnder, type DataFolder, foldersUnder, isDataFolder } from './data-tree.ts';
import { unsupported } from './files.ts';
import { wordsOf } from './package-yaml.ts';

const SCORING_KEYS = ['max_score', 'score_aggregation', 'require_pass'] as const;

function broken({ file }: DataFolder, complaint: string, fix: string): InputError {
  return new InputError('bad-problem', phrase`${thePath(file)}: ${complaint}.`, fix);
}

function unscored(name: string, members: ScoringGroup['members']): ScoringGroup {
  return { name, members, verdictRule: 'first_error', aggregation: 'sum', acceptScore: 0, scoreFiles: 'ignored' };
}

const caseNames = (folder: DataFolder): string[] => casesUnder(folder).map(({ name }) => name);

function scored(folder: DataFolder, groups: ScoringGroup[] = []): ScoringGroup {
  const { name, own } = folder;
  const isSecret = name === 'secret';
  const {
    max_score: most = isSecret ? 100 : 'unbounded',
    score_aggregation: aggregation = isSecret ? 'sum' : 'pass-fail',
  } = own;
  const max = most === 'unbounded' ? undefined : most;
  const members = groups.length > 0 ? groups : caseNames(folder);
  if (members.length === 0) throw broken(folder, `${name} has no cases`, 'Add some, or remove the group.');
  if (aggregation === 'pass-fail' && max === undefined)
    throw broken(folder, `${name} is pass-fail, but has no max_score`, 'Add one.');
  return {
    name,
    members,
    aggregation,
    min: 0,
    max,
    verdictRule: 'first_error',
    acceptScore: max && aggregation === 'sum' ? max / members.length : max,
    scoreFiles: aggregation === 'pass-fail' ? 'forbidden' : 'checked',
    requires: wordsOf(own.require_pass),
  };
}

function scoredSecret(folder: DataFolder): ScoringGroup {
  const subfolders = folder.members.filter(isDataFolder).filter(({ file }) => isFile(file));
  const loose = subfolders.length > 0 && folder.members.find((member) => !subfolders.includes(member as DataFolder));
  if (loose) throw broken(folder, `${loose.name} is in no group`, 'Where secret has groups, put every case in one.');
  const groups = subfolders.map((each) => scored(each));
  const secret = scored(folder, groups);
  for (const [index, group] of [secret, ...groups].entries()) {
    const owner = subfolders[index - 1] ?? folder;
    if (secret.max !== undefined && group.max === undefined) {
      throw broken(owner, `${group.name} is unbounded, but secret is not`, 'Give it a max_score.');
    }
    if (secret.aggregation === 'pass-fail' && group.aggregation !== 'pass-fail') {
      throw broken(owner, `secret is pass-fail, but ${group.name} is not`, 'Change one score_aggregation.');
    }
    const earlier = groups.filter(({ name, aggregation }) => name < group.name && aggregation === 'pass-fail');
    const stray = group.requires?.find((name) => name !== SAMPLE_GROUP && !earlier.some((each) => each.name === name));
    if (stray)
      throw broken(owner, `require_pass cannot name "${stray}"`, 'Name sample, or an earlier pass-fail group.');
  }
  return secret;
}

export function testGroupScoring(root: DataFolder, isScored: boolean): ScoringGroup {
  for (const folder of foldersUnder(root)) {
    const { name, own, file } = folder;
    if (own.static_validation_score !== undefined) throw unsupported(file, 'static validation');
    const key = SCORING_KEYS.find((each) => each in own);
    if (key && !isScored)
      throw broken(folder, `${key} needs "type: scoring"`, 'Add that to problem.yaml, or remove it.');
    if (key && !/^secret(\/[^/]+)?$/.test(name)) {
      throw broken(folder, `${key} belongs only in secret and the groups directly under it`, 'Move or remove it.');
    }
  }
  const members = root.members
    .filter(isDataFolder)
    .map((folder) =>
      isScored && folder.name === 'secret' ? scoredSecret(folder) : unscored(folder.name, caseNames(folder)),
    );
  return unscored('', members);
}
