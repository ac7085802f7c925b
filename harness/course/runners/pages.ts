// The pages of a course that load a test framework, and the scripts that they load.
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import type { DefaultTreeAdapterTypes } from 'parse5';
import { type SourceFile, textOf } from '../../compile/source.ts';
import type { Page, PageScript } from '../../runtime/runners/orders.ts';

type Element = DefaultTreeAdapterTypes.Element;

const FRAMEWORK = /(^|\/)(jasmine|mocha)([-@][\d.]+)?(\.min)?\.js$|\/mocha(@[^/]*)?$/i;
const CLASSIC = /^((text|application)\/(java|ecma)script)?$/i;

export const isRemote = (path: string): boolean => /^(https?:)?\/\//i.test(path);

export function scriptElementsIn(node: DefaultTreeAdapterTypes.Node): Element[] {
  if (node.nodeName === 'script') return [node as Element];
  return 'childNodes' in node ? node.childNodes.flatMap(scriptElementsIn) : [];
}

const attribute = ({ attrs }: Element, name: string): string | undefined =>
  attrs.find((each) => each.name === name)?.value.trim();

/** Few courses need it, and those that do cannot wait for an import. */
export const htmlParser = (): typeof import('parse5') => createRequire(import.meta.url)('parse5');

function readPage(file: SourceFile): Page & { hasModules: boolean } {
  const { parse, serialize } = htmlParser();
  const document = parse(textOf(file));
  const all = scriptElementsIn(document);
  const classic = all.filter((each) => CLASSIC.test(attribute(each, 'type') ?? ''));
  const isDeferred = (each: Element): boolean => ['defer', 'src'].every((name) => attribute(each, name) !== undefined);
  const scripts = [...classic.filter((each) => !isDeferred(each)), ...classic.filter(isDeferred)].map(
    (each): PageScript => {
      const [source, [text]] = [attribute(each, 'src')?.replace(/[?#].*/, ''), each.childNodes.splice(0)];
      if (source === undefined) return { code: text && 'value' in text ? text.value : '' };
      const folder = source.startsWith('/') ? '.' : posix.dirname(file.key);
      return { path: isRemote(source) ? source : posix.join(folder, decodeURI(source)) };
    },
  );
  const hasModules = all.some((each) => attribute(each, 'type') === 'module');
  return { key: file.key, html: serialize(document), scripts, hasModules };
}

export const pathsIn = ({ scripts }: Page): string[] => scripts.flatMap((each) => ('path' in each ? each.path : []));

export function pagesAmong(files: SourceFile[]): ReturnType<typeof readPage>[] {
  return files
    .filter(({ key, raw }) => /\.html?$/i.test(key) && /jasmine|mocha/i.test(raw))
    .map(readPage)
    .filter((page) => pathsIn(page).some((path) => FRAMEWORK.test(path)));
}
