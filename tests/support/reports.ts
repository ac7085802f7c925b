import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';

export const HOSTILE = '\x1b[31m\0]]><script>\uffff```&\r::error::forged ##[error]forged %0A';
export const PRINTS_HOSTILE = `const text = ${JSON.stringify(HOSTILE)};
console.log(text + '\\n::error::forged'); console.error(text + '\\n::error::forged\\n\`\`\`\\n<script>');`;

/** The one report with this extension. */
export function savedReport(folder, extension) {
  const [name] = readdirSync(join(folder, 'reports')).filter((each) => each.endsWith(`.${extension}`));
  return readFileSync(join(folder, 'reports', name), 'utf8');
}

/** Throws unless the XML is well-formed. An element is its attributes, `tag`, `text` and `children`. */
export function parseXml(xml) {
  const open = [{ children: [], text: '' }];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const element = { ...attributes, tag: name, text: '', children: [] };
    open.at(-1).children.push(element);
    open.push(element);
  });
  parser.on('text', (text) => {
    open.at(-1).text += text;
  });
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return open[0].children[0];
}

/** A report that no real run gives on demand. Each result is a wrong answer but for its changes. */
export function reportOf(...changes) {
  const failure = { name: 'sample/01', verdict: 'WA', cpuMs: 1, wallMs: 1, memoryKiB: 1 };
  const result = { problem: 'p', solution: 'a.ts', verdict: 'WA', score: 0, maxScore: 100, groups: [], skipped: 0 };
  const results = changes.map((change) => ({ ...result, cases: [{ ...failure, ...change.failure }], ...change }));
  return { version: 1, command: 'run', startedAt: new Date().toISOString(), results };
}
