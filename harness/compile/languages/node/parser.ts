import type { Parser } from '@lezer/common';
import { extensionOf } from '../../source.ts';

export const isTypeScript = (key: string): boolean => extensionOf(key).endsWith('ts');

export async function scriptParserFor(key: string): Promise<Parser> {
  const { parser } = await import('@lezer/javascript');
  return parser.configure({ dialect: isTypeScript(key) ? 'ts' : '' });
}
