import type { Languages } from '../../compile/languages/table.ts';
import { InputError } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import { phrase, theOption, thePath } from '../../model/phrase.ts';
import { hasEntryName } from '../../project/clutter.ts';
import {
  type Item,
  isOtherArchive,
  isZip,
  type ListingRules,
  refusalOf,
  withoutExtension,
} from '../../system/zip/item.ts';
import { MAX_ZIPS_MIB } from '../../system/zip/limits.ts';
import { listZip, openZip } from '../../system/zip/zip.ts';
import { countLabelled, isManifest } from './labels.ts';
import type { ClassLayout } from './layout.ts';
import { MAX_CLASS_ZIP_ENTRIES, MAX_WRAPPERS } from './limits.ts';

const PAPERWORK =
  /^((readme|licen[cs]e)(\.\w+)?|index\.html|package(-lock)?\.json|tsconfig\.json|.*\.([ct]sv|xlsx?))$/i;
const PROJECT_FOLDER = /^(src|source|lib|dist|build|out|bin|(__)?tests?(__)?|docs?|data|utils?|examples?)$/i;
const CLASS_FOLDER = /(^|[^a-z])(submissions|students|class)$/i;

export interface ClassLevel {
  items: Item[];
  warnings: string[];
}

interface WrapperSearch extends ListingRules {
  languages: Languages;
  layout?: ClassLayout;
}

export function mayHoldSource(item: Item, languages: Languages): boolean {
  return item.kind !== 'file' || isZip(item) || languages.isRunnable(item.name);
}

/** Sets aside what cannot be a student's. Any other file is one, even a PDF: it is better listed than lost. */
function levelOf(all: Item[], { languages, layout }: WrapperSearch): ClassLevel {
  const level: ClassLevel = { items: [], warnings: [] };
  for (const item of all.filter(({ name }) => name !== '.git')) {
    if (item.kind === 'unsafe') level.warnings.push(refusalOf(item, item.name));
    else if (
      item.kind === 'file' &&
      !languages.isRunnable(item.name) &&
      (PAPERWORK.test(item.name) || isManifest(item)) &&
      !hasLabels([item], layout)
    ) {
      level.warnings.push(`${item.name} belongs to no student, and was left out.`);
    } else level.items.push(item);
  }
  return level;
}

async function inside(item: Item, listing: ListingRules): Promise<Item[]> {
  try {
    if (item.kind === 'folder') return item.list();
    if (item.kind !== 'file' || !isZip(item) || item.size > MAX_ZIPS_MIB * MIB) return [];
    return await listZip(await openZip(await item.read()), { limit: MAX_CLASS_ZIP_ENTRIES, used: 0 }, listing);
  } catch {
    // It is then read as a student's, which reports the fault.
    return [];
  }
}

const isPackage = (item: Item): boolean => item.kind === 'folder' || isZip(item) || isOtherArchive(item.name);
const isProjectFolder = (item: Item): boolean => item.kind === 'folder' && PROJECT_FOLDER.test(item.name);
const hasLabels = (items: Item[], layout?: ClassLayout): boolean =>
  items.some((item) => isManifest(item, layout)) ||
  countLabelled(
    items.map(({ name }) => name),
    layout,
  ) > 0;

const hasProjectSigns = (items: Item[], languages: Languages): boolean =>
  items.some((item) => isProjectFolder(item) || (languages.isRunnable(item.name) && hasEntryName(item.name)));

function looksLikeProject(items: Item[], languages: Languages): boolean {
  if (items.filter((item) => isPackage(item) && !isProjectFolder(item)).length > 1) return false;
  return hasProjectSigns(items, languages);
}

function looksLikeClass(items: Item[], languages: Languages): boolean {
  return (
    !looksLikeProject(items, languages) &&
    items.filter((item) => mayHoldSource(item, languages) || isPackage(item)).length > 1
  );
}

/** A level's only folder or zip. Windows may spell one folder's name in two encodings within one zip. */
async function onlyPackage(
  { items }: ClassLevel,
  search: WrapperSearch,
): Promise<{ only: Item; inner: ClassLevel; documents: Item[]; isClone: boolean } | undefined> {
  const parts = items.filter((item) => mayHoldSource(item, search.languages));
  const [only, ...rivals] = parts;
  if (!only || rivals.some(({ kind, name }) => kind !== 'folder' || name !== only.name)) return undefined;
  const contents = (await Promise.all(parts.map((part) => inside(part, search)))).flat();
  const documents = items.filter((item) => !parts.includes(item));
  return { only, inner: levelOf(contents, search), documents, isClone: contents.some(({ name }) => name === '.git') };
}

/** The class inside this level's only folder or zip, if that is a wrapper and not a student. */
async function classWithin(level: ClassLevel, search: WrapperSearch, depth: number): Promise<ClassLevel | undefined> {
  const { languages, layout } = search;
  if (layout === 'plain' || hasLabels(level.items, layout) || depth >= MAX_WRAPPERS) return undefined;
  const found = await onlyPackage(level, search);
  if (!found || found.inner.items.length === 0) return undefined;
  const { only, inner, documents, isClone } = found;
  const isDeclared = layout === 'wrapped' && depth === 0;
  if (!isDeclared && inner.items.every(isProjectFolder)) return undefined;
  const deeper = await classWithin(inner, search, depth + 1);
  const isNamedAsClass = CLASS_FOLDER.test(only.kind === 'folder' ? only.name : withoutExtension(only.name));
  const isCertain = isDeclared || isNamedAsClass || hasLabels(inner.items, layout);
  // Documents beside it may be other students' work, so then its shape alone is not enough, and they are kept.
  const isShapedAsClass = documents.length === 0 && (deeper !== undefined || looksLikeClass(inner.items, languages));
  if (!isCertain && (isClone || !isShapedAsClass)) return undefined;
  const isInDoubt = !isCertain && hasProjectSigns(inner.items, languages);
  if (isInDoubt && !layout && depth === 0)
    throw new InputError(
      'ambiguous',
      `${only.name} could be the whole class, or one student's work.`,
      phrase`Give ${theOption('layout', 'wrapped')} if it is the class, or ${theOption('layout', 'plain')} if it is one student's.`,
    );
  const doubt = `${only.name} was read as a whole class. If it is one student's work, give ${theOption('layout', 'plain')}.`;
  return {
    items: [...(deeper ?? inner).items, ...documents],
    warnings: [...(isInDoubt ? [doubt] : []), ...inner.warnings, ...(deeper?.warnings ?? [])],
  };
}

/** The level at which each item is one student's, below any folders or zips that only wrap the class. */
export async function findClassLevel(top: Item[], search: WrapperSearch, path: string): Promise<ClassLevel> {
  const { layout } = search;
  const outer = levelOf(top, search);
  const inner = await classWithin(outer, search, 0);
  const level = inner ? { items: inner.items, warnings: [...outer.warnings, ...inner.warnings] } : outer;
  if (layout && layout !== 'plain' && !(layout === 'wrapped' ? inner : hasLabels(level.items, layout))) {
    const lack = layout === 'wrapped' ? 'is not one folder or zip around a class' : "has none of that platform's files";
    throw new InputError(
      'bad-usage',
      phrase`${theOption('layout')} is ${layout}, but ${thePath(path)} ${lack}.`,
      phrase`Leave out ${theOption('layout')}, or give ${theOption('layout', 'plain')}.`,
    );
  }
  const [only, ...others] = level.items;
  if (layout !== 'plain' && only && others.length === 0 && isPackage(only) && !hasLabels([only], layout)) {
    const fix = inner ? 'grade that folder itself' : `give ${theOption('layout', 'wrapped')}`;
    level.warnings.push(`${only.name} was read as one student's work. If it is the class, ${fix}.`);
  }
  return level;
}
