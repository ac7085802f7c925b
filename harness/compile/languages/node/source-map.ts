import { SourceMap } from 'node:module';
import { join } from 'node:path';
import querystring from 'node:querystring';
import { pathToFileURL } from 'node:url';
import type { SourceLocation } from '../../../model/result.ts';
import { textOf } from '../../source.ts';
import type { Stage } from '../../stage.ts';

const MAP_MARKER = '//# sourceMappingURL=data:application/json;base64,';

/** The compiler's output, apart from its source map, which is JSON. */
export function splitMap(output: string): { code: string; map: string } {
  const end = output.lastIndexOf(MAP_MARKER);
  return { code: output.slice(0, end), map: Buffer.from(output.slice(end + MAP_MARKER.length), 'base64').toString() };
}

export const withMap = (code: string, map: string): string => code + MAP_MARKER + Buffer.from(map).toString('base64');

/** A source map holds URLs, in which a space or a % is escaped. */
const stagedPathOf = (stage: Stage, url: string): string => join(stage.folder, 'out', querystring.unescape(url));

export function locate(stage: Stage, map: string, trace: string): SourceLocation | undefined {
  const sourceMap = new SourceMap(JSON.parse(map));
  const frames = [...trace.matchAll(/program\.[cm]js:(\d+):(\d+)/g), ...trace.matchAll(/program\.[cm]js:(\d+)$/gm)];
  for (const [, line, column = Number.MAX_SAFE_INTEGER] of frames) {
    const entry = sourceMap.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry) || entry.generatedLine !== Number(line) - 1) continue;
    const location = stage.locate(stagedPathOf(stage, entry.originalSource), entry.originalLine + 1);
    if (location) return location;
  }
  return undefined;
}

/** So that a debugger shows the user's own files, and their breakpoints hold. */
export function mapToOriginals(stage: Stage, map: string): string {
  const parsed = JSON.parse(map) as { sources: string[] };
  const files = parsed.sources.map((url) => stage.fileAt(stagedPathOf(stage, url)));
  return JSON.stringify({
    ...parsed,
    sources: files.map((file, at) => (file ? pathToFileURL(file.path).href : parsed.sources[at])),
    sourcesContent: files.map((file) => (file ? textOf(file) : null)),
  });
}
