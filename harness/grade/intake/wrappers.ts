import type { Languages } from '../../compile/languages/table.ts';
import { hasEntryName } from '../../compile/project/clutter.ts';
import { MIB } from '../../model/limits.ts';
import { type Item, isOtherArchive, isZip, refusalOf, withoutExtension } from './item.ts';
import { MAX_CLASS_ZIP_ENTRIES, MAX_WRAPPERS, MAX_ZIPS_MIB } from './limits.ts';
import { countLabelled } from './naming.ts';
import { listZip, openZip } from './zip.ts';

const PAPERWORK =
  /^((readme|licen[cs]e)(\.\w+)?|index\.html|package(-lock)?\.json|tsconfig\.json|.*\.([ct]sv|xlsx?))$/i;
const PROJECT_FOLDER = /^(src|source|lib|dist|build|out|bin|(__)?tests?(__)?|docs?|data|utils?|examples?)$/i;
const CLASS_FOLDER = /(^|[^a-z])(submissions|students|class)$/i;

export interface Level {
  items: Item[];
  warnings: string[];
}

export function mayHoldSource(item: Item, languages: Languages): boolean {
  return item.kind !== 'file' || isZip(item) || languages.isRunnable(item.name);
}

/** Sets aside what cannot be a student's. Any other file is one, even a PDF: it is better listed than lost. */
function levelOf(all: Item[], languages: Languages): Level {
  const level: Level = { items: [], warnings: [] };
  for (const item of all) {
    if (item.kind === 'unsafe') level.warnings.push(refusalOf(item, item.name));
    else if (
      item.kind === 'file' &&
      !languages.isRunnable(item.name) &&
      PAPERWORK.test(item.name) &&
      !countLabelled([item.name])
    ) {
      level.warnings.push(`${item.name} belongs to no student, and was left out.`);
    } else level.items.push(item);
  }
  return level;
}

async function inside(item: Item): Promise<Item[]> {
  try {
    if (item.kind === 'folder') return item.list();
    if (item.kind !== 'file' || !isZip(item) || item.size > MAX_ZIPS_MIB * MIB) return [];
    return await listZip(await openZip(await item.read()), { limit: MAX_CLASS_ZIP_ENTRIES, used: 0 });
  } catch {
    // It is then read as a student's, which reports the fault.
    return [];
  }
}

const isPackage = (item: Item): boolean => item.kind === 'folder' || isZip(item) || isOtherArchive(item.name);
const isProjectFolder = (item: Item): boolean => item.kind === 'folder' && PROJECT_FOLDER.test(item.name);
const hasLabels = (items: Item[]): boolean => countLabelled(items.map(({ name }) => name)) > 0;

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

/** The class inside this level's only folder or zip, if that is a wrapper and not a student. */
async function classWithin({ items }: Level, languages: Languages, depth: number): Promise<Level | undefined> {
  const [only, ...rivals] = items.filter((item) => mayHoldSource(item, languages));
  if (!only || rivals.length > 0 || hasLabels(items) || depth >= MAX_WRAPPERS) return undefined;
  const inner = levelOf(await inside(only), languages);
  if (inner.items.every(isProjectFolder)) return undefined;
  const deeper = await classWithin(inner, languages, depth + 1);
  const isNamedAsClass = CLASS_FOLDER.test(only.kind === 'folder' ? only.name : withoutExtension(only.name));
  // Documents beside it may be other students' work, so then its shape alone is not enough, and they are kept.
  const documents = items.filter((item) => item !== only);
  const isShapedAsClass = documents.length === 0 && (deeper !== undefined || looksLikeClass(inner.items, languages));
  if (!isNamedAsClass && !hasLabels(inner.items) && !isShapedAsClass) return undefined;
  const isInDoubt = !isNamedAsClass && !hasLabels(inner.items) && hasProjectSigns(inner.items, languages);
  const doubt = `${only.name} was read as a whole class. If it is one student's work, move its files into a folder called src.`;
  return {
    items: [...(deeper ?? inner).items, ...documents],
    warnings: [...(isInDoubt ? [doubt] : []), ...inner.warnings, ...(deeper?.warnings ?? [])],
  };
}

/** The level at which each item is one student's, below any folders or zips that only wrap the class. */
export async function findClassLevel(top: Item[], languages: Languages): Promise<Level> {
  const outer = levelOf(top, languages);
  const inner = await classWithin(outer, languages, 0);
  const level = inner ? { items: inner.items, warnings: [...outer.warnings, ...inner.warnings] } : outer;
  const [only, ...others] = level.items;
  if (only && others.length === 0 && isPackage(only) && !hasLabels([only])) {
    level.warnings.push(`${only.name} was read as one student's work. If it is the class, grade that folder itself.`);
  }
  return level;
}
