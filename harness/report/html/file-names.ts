import type { Student } from '../../model/grade.ts';

/** At four bytes a character, a name and an id stay well under the 255 bytes that file systems allow. */
const MOST_CHARACTERS = { name: 36, id: 20 };
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])$/i;

function words(text: string, length: number): string {
  const joined = text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^-/, '');
  return [...joined].slice(0, length).join('').replace(/-$/, '');
}

/** Equal for any two names that a file system may take for the same. */
function folded(name: string): string {
  return name.normalize('NFKD').toLowerCase().toUpperCase().normalize('NFKD');
}

function stemOf({ name, id }: Student): string {
  const isNamedById = name === id;
  const parts = [words(name, MOST_CHARACTERS.name), isNamedById ? '' : words(id, MOST_CHARACTERS.id)];
  const stem = parts.filter(Boolean).join('-') || 'student';
  // A web server would show index.html to everyone who opens the folder.
  return WINDOWS_DEVICE.test(stem) || folded(stem) === 'INDEX' ? `student-${stem}` : stem;
}

/** A file name, with its extension, for each student in order. The id keeps it the same when a namesake joins. */
export function feedbackFileNames(students: Student[]): string[] {
  const taken = new Set<string>();
  const nextNumbers = new Map<string, number>();
  return students.map((student) => {
    const stem = stemOf(student);
    let [name, number] = [stem, nextNumbers.get(folded(stem)) ?? 2];
    while (taken.has(folded(name))) name = `${stem}-${number++}`;
    nextNumbers.set(folded(stem), number);
    taken.add(folded(name));
    return `${name}.html`;
  });
}
