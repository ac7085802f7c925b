/** JSON that is also safe to print: what a terminal or a CI log would act on is written as an escape. */
export function formatJson(value: unknown): string {
  const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g, asEscape)}\n`;
}
