// The pages that run a browser course's tests.
import { posix } from 'node:path';
import type { DefaultTreeAdapterTypes } from 'parse5';
import { type SourceFile, textOf } from '../../compile/source.ts';
import { htmlParser, pagesAmong, pathsIn, scriptElementsIn } from '../../course/runners/pages.ts';
import type { Suite } from '../../course/suite.ts';
import type { IsHidden } from './hidden-names.ts';

/** The keys of those that load a public test. */
export function publicPages({ runner, files, publicFiles }: Suite): string[] {
  const pages = runner === 'page' ? pagesAmong(files) : [];
  return pages.filter((page) => pathsIn(page).some((path) => publicFiles.includes(path))).map(({ key }) => key);
}

/** A page as it was written, but for its tags that load hidden scripts. */
export function pageWithout(page: SourceFile, isHidden: IsHidden): string {
  const [{ parse }, text] = [htmlParser(), textOf(page)];
  const loadsHidden = ({ attrs }: DefaultTreeAdapterTypes.Element): boolean =>
    attrs.some(
      ({ name, value }) =>
        name === 'src' && isHidden(posix.join(posix.dirname(page.key), decodeURI(value.trim().replace(/[?#].*/, '')))),
    );
  return scriptElementsIn(parse(text, { sourceCodeLocationInfo: true }))
    .filter(loadsHidden)
    .flatMap(({ sourceCodeLocation }) => sourceCodeLocation ?? [])
    .reduceRight((rest, { startOffset, endOffset }) => rest.slice(0, startOffset) + rest.slice(endOffset), text);
}
