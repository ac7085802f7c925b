const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const plainLetters = new Map(Object.entries({ Æ: 'AE', Œ: 'OE', Þ: 'TH' }));

/** Unicode does not take a stroke or a hook apart from its letter, but it sorts Ł right after L. */
function plainLetter(letter: string): string {
  const plain =
    plainLetters.get(letter) ?? ALPHABET.findLast((each) => each.localeCompare(letter, 'en') <= 0) ?? letter;
  plainLetters.set(letter, plain);
  return plain;
}

/** The same for all the ways in which people type a name: Łukasz O’Brien is LUKASZ OBRIEN. */
export function folded(text: string): string {
  return text
    .replace(/['`´‘’′ʹʻʼʾʿ]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .replace(/(?![A-Z])\p{Script=Latin}/gu, plainLetter);
}
