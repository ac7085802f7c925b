import { parseBrightspace } from './brightspace.ts';
import { canvasSpelling, numberedGroups } from './canvas-groups.ts';
import type { Label } from './hand-in.ts';
import { allows, type ClassLayout, type Naming } from './layout.ts';
import { canvasReturnName, moodleReturnName } from './return-name.ts';
import type { PlatformAccount } from './submission.ts';

export type Parser = (name: string) => Label | undefined;

const CANVAS_FILE = String.raw`(?:(?<upload>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$`;
const CANVAS_NAMED = new RegExp(String.raw`^(?<name>.*?)(?<late>_late)?_(?<id>\d+)_${CANVAS_FILE}`, 'is');
const CANVAS_GROUP = new RegExp(String.raw`^(?<name>.*?_\d+)(?<late>_late)?_(?<id>\d+)_${CANVAS_FILE}`, 'is');
const CANVAS_ANONYMOUS = new RegExp(`^(?<late>late_)?anon_(?<id>[a-z0-9]+)_${CANVAS_FILE}`, 'is');
const MOODLE = /^(?<name>.*?)(?:_(?<id>\d*))?_assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>.*))?$/s;
const BLACKBOARD = /^(?<key>.+?_.+?)_attempt_(?<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.+))$/s;

function parseCanvas(text: string, groups?: Set<string>): Label | undefined {
  const anonymous = CANVAS_ANONYMOUS.exec(text)?.groups;
  const asGroup = CANVAS_GROUP.exec(text)?.groups;
  const named = groups?.has(asGroup?.name ?? '') ? asGroup : CANVAS_NAMED.exec(text)?.groups;
  const { id, name, late, upload, file, page } = anonymous ?? named ?? {};
  if (!id) return undefined;
  return {
    account: { platform: 'canvas', id: anonymous ? null : id },
    key: id,
    name: anonymous ? `Anonymous ${id}` : name || id,
    late: Boolean(late),
    file: file ?? page ?? '',
    version: upload,
    online: Boolean(page),
    returnName: file && canvasReturnName(text, file),
  };
}

function parseMoodle(text: string): Label | undefined {
  const { id, name = '', plugin, file = '' } = MOODLE.exec(text)?.groups ?? {};
  if (!plugin) return undefined;
  const account: PlatformAccount = { platform: 'moodle', id: id || null };
  const returnName = id ? moodleReturnName(name, id) : undefined;
  return { account, key: id || name || text, name, late: false, file, online: plugin === 'onlinetext', returnName };
}

function parseBlackboard(text: string): Label | undefined {
  const { key, time, file = '' } = BLACKBOARD.exec(text)?.groups ?? {};
  if (!key) return undefined;
  return { account: { platform: 'blackboard', id: key }, key, name: key, late: false, file, version: time };
}

/**
 * One name can fit two platforms: `Lab_1_42_attempt_…` looks like Canvas, and a student can put any marker in a file
 * name. So the platform that explains most of the class is asked first, and on a tie the stricter pattern.
 */
export function parserFor(names: string[], { layout, teams, groupNames = [] }: Naming = {}): Parser {
  const numbered = numberedGroups(names, (name) => parseCanvas(name)?.version);
  const groups = new Set(teams === false ? [] : [...numbered, ...groupNames.map(canvasSpelling)]);
  const parsers = [
    ['moodle', parseMoodle],
    ['blackboard', parseBlackboard],
    ['brightspace', parseBrightspace],
    ['canvas', (name: string): Label | undefined => parseCanvas(name, groups)],
  ] as const;
  const ranked = parsers
    .filter(([platform]) => allows(layout, platform))
    .map(([, parse]) => ({ parse, count: names.filter(parse).length }))
    .sort((left, right) => right.count - left.count);
  return (name) => ranked.map(({ parse }) => parse(name)).find(Boolean);
}

/** How many students a platform has named among these files. */
export function countLabelled(names: string[], layout?: ClassLayout): number {
  const parse = parserFor(names, { layout });
  return new Set(names.flatMap((name) => parse(name)?.key ?? [])).size;
}
