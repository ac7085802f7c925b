const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Zs}\p{Default_Ignorable_Code_Point}\ufffe\uffff]/gu;
const NAMED: Record<string, string> = { ' ': ' ', '\t': '\\t', '\r': '\\r', '\n': '\\n' };

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return NAMED[character] ?? (code < 256 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u{${code.toString(16)}}`);
}

/**
 * One line that shows everything in the text and can do nothing: no terminal escape, and no command for GitHub's
 * runner, which obeys `::` at the start of a line and `##[` anywhere.
 */
export function visible(text: string): string {
  return text
    .replace(INVISIBLE, escapeCharacter)
    .replaceAll('##[', '##\\[')
    .replace(/^( *):(?=:)/, '$1:\\');
}

export function visibleLines(text: string): string[] {
  return text.split('\n').map(visible);
}

export function formatMemory(kib: number): string {
  return `${Math.round(kib / 1024)} MiB`;
}
