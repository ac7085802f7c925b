import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packageFile } from '../../system/installation.ts';
import { type Content, html, trusted } from './markup.ts';

interface Asset {
  text: string;
  /** How a content security policy names it. */
  hash: string;
}

const assets = new Map<string, Asset>();

function builtAsset(name: string): Asset {
  const known = assets.get(name);
  if (known) return known;
  const text = readFileSync(packageFile('dist', 'page', name), 'utf8');
  const asset = { text, hash: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
  assets.set(name, asset);
  return asset;
}

/** A whole page that may load nothing, and may run only the script and styles that the build made for it. */
export function renderDocument(page: { title: string; body: Content; style: string; script?: string }): string {
  const style = builtAsset(page.style);
  const script = page.script ? builtAsset(page.script) : undefined;
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    'img-src data:',
    `style-src ${style.hash}`,
    ...(script ? [`script-src ${script.hash}`] : []),
  ];
  const document = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${trusted(policy.join('; '))}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${page.title}</title>
        <link rel="icon" href="data:,">
        <style>${trusted(style.text)}</style>
      </head>
      <body>${page.body}${script && html`<script type="module">${trusted(script.text)}</script>`}</body>
    </html>`;
  return `${document.source}\n`;
}
