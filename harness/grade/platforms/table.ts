import { blackboard } from './blackboard.ts';
import { brightspace } from './brightspace.ts';
import { canvas } from './canvas/canvas.ts';
import { gitClones } from './git-clones.ts';
import { gradescope } from './gradescope.ts';
import { moodle } from './moodle/moodle.ts';
import type { Platform } from './platform.ts';

/** Where a name or a roster fits two, the earlier has it. So the strictest come first. */
const TABLE = [moodle, blackboard, brightspace, canvas, gradescope, gitClones];

export const PLATFORMS: Platform[] = TABLE;

/** Those whose downloads say whose each item is. Clones are plain folders. */
export type DownloadId = Exclude<(typeof TABLE)[number], typeof gitClones>['id'];

export const platformCalled = (id: string | undefined): Platform | undefined =>
  PLATFORMS.find((platform) => platform.id === id);
