import { gzipSync } from 'node:zlib';
import { html, type Markup, trusted } from './markup.ts';

/** Data for the page's script. Gzip makes it several times smaller, and no text can break out of base64. */
export function packed(kind: 'list' | 'batch' | 'pairs', value: unknown): Markup {
  const text = gzipSync(JSON.stringify(value)).toString('base64');
  return html`<script type="application/gzip" data-packed="${kind}">${trusted(text)}</script>`;
}
