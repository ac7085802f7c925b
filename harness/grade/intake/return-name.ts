// The names under which a platform's bulk upload gives a page to the owner of a submission.
import { clip } from '../../model/text.ts';

const PAGE = 'feedback.html';
const MOST_CHARACTERS = 48;

/**
 * Canvas wants the ids of a user and of one of their uploads. A group such as `team_1` puts a number before those and
 * may go unnoticed, so every number is kept. The rest of the file's name goes: Canvas skips one whose last word
 * begins with `link`.
 */
export function canvasReturnName(downloaded: string, file: string): string {
  const prefix = downloaded.slice(0, -file.length) + (/^(\d{1,20}_){1,4}/.exec(file)?.[0] ?? '');
  return prefix.replace(/[\\:]/g, '-') + PAGE;
}

/**
 * Moodle reads only the id, after the first underscore, and skips a name that begins with `.` or `~`. It takes this
 * flat form whether the download had folders or not.
 */
export function moodleReturnName(name: string, id: string): string {
  const words = clip(name, MOST_CHARACTERS).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['Participant'];
  return `${words.join(' ')}_${id}_assignsubmission_file_${PAGE}`;
}
