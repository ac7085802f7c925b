import { plural } from '../../model/text.ts';
import { decodeText } from '../../system/encoding.ts';
import { type HandIn, type Labelled, unlabelled } from './hand-in.ts';
import { timingOf } from './hand-in-time.ts';

const MAX_RECEIPT_BYTES = 256 * 1024;

const isReceipt = ({ label }: Labelled): boolean => label.file === '';

/** Titles and usernames may both hold underscores. The title is the part that everyone shares. */
export function sharedTitle(keys: string[]): string {
  const shorten = (title: string): string => title.replace(/[^_]*_?$/, '');
  let title = shorten(keys[0] ?? '');
  for (const key of keys) while (!key.startsWith(title)) title = shorten(title);
  return title;
}

/** A receipt begins `Name: Full Name (username)`. */
async function readReceipt({ item, label }: Labelled): Promise<{ name: string; username: string } | undefined> {
  if (item.kind !== 'file' || item.size > MAX_RECEIPT_BYTES) return undefined;
  const text = await item.read().then(decodeText, () => '');
  const [, name, username] = /^[^:\n]+: *(.+) \(([^()\n]+)\) *(?:\n|$)/.exec(text.slice(0, 500)) ?? [];
  return name && username && label.key.endsWith(`_${username}`) ? { name, username } : undefined;
}

/** One student's latest attempt. */
export async function blackboardHandIn(files: [Labelled, ...Labelled[]], title: string): Promise<HandIn> {
  const times = [...new Set(files.map(({ label }) => label.version))].sort();
  const latest = files.filter(({ label }) => label.version === times.at(-1));
  const receipt = files.find(isReceipt);
  const named = receipt && (await readReceipt(receipt));
  const id = named?.username ?? files[0].label.key.slice(title.length);
  const time = times.at(-1)?.replace(/-(\d\d)-(\d\d)-(\d\d)$/, ' $1:$2:$3') ?? '';
  const timing = timingOf(time, "Blackboard's file names");
  if (times.length > 1)
    timing.notes.push(`The latest of ${plural(times.length, 'attempt')} was used (${times.at(-1)}).`);
  return {
    student: { id, name: named?.name ?? id, late: false },
    account: { platform: 'blackboard', id },
    items: latest.filter((file) => !isReceipt(file)).map(unlabelled),
    ...timing,
  };
}
