// What a comparison left out, in words. Without these, an empty list would read as a class with nothing alike.

import { theOption } from '../model/phrase.ts';
import { listed, plural } from '../model/text.ts';
import type { StudentProfile } from './class-index.ts';
import { LEAST_EVIDENCE, type Link, NEARLY_ALL } from './pairing.ts';

/** Long enough that a pair of them would have been listed, had not most of the class the same. */
export function isAllCommon({ size, common }: StudentProfile, runsEach: number): boolean {
  return common * runsEach >= 2 * LEAST_EVIDENCE && common >= NEARLY_ALL * (common + size);
}

export interface Uncompared {
  /** Students, as the teacher knows them. */
  unparsed: string[];
  partial: string[];
  allCommon: string[];
  links: Link[];
  listedCount: number;
}

export function notesAbout({ unparsed, partial, allCommon, links, listedCount }: Uncompared): string[] {
  const linked = new Set(links.flatMap(({ places }) => places));
  const sentences = [
    unparsed.length > 1 && `${listed(unparsed)} were not compared, since tiltyard has no parser for their language.`,
    partial.length > 0 &&
      `Only part of the code of ${listed(partial)} was compared. The rest is too long or too broken.`,
    allCommon.length > 1 &&
      `${listed(allCommon)} are much alike, but not paired, since most of the class has that code. If you gave it out, name it with ${theOption('starter')}.`,
    listedCount < links.length &&
      `${linked.size} submissions are each like another, in too many pairs to list. The class report has ${plural(listedCount, 'pair')}; open one that is "in a group" to see the whole group.`,
  ];
  return sentences.flatMap((sentence) => sentence || []);
}
