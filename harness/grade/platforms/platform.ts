// All that can be known about one course platform. Each part is optional: a platform has those that it needs.
import type { Languages } from '../../compile/languages/table.ts';
import type { Wording } from '../../model/phrase.ts';
import type { FileItem, Item } from '../../system/zip/item.ts';
import type { HandIn, Label, OwnerItems } from '../intake/hand-in.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import type { Field, FieldsFromRows } from '../roster/headings.ts';
import type { CellEdit } from '../roster/rewrite.ts';
import type { Roster, RosterPlan, RosterStudent } from '../roster/roster.ts';
import type { RosterIndex } from '../roster/roster-index.ts';
import type { Sheet, SheetRow } from '../roster/sheet.ts';

export interface Platform<Id extends string = string> {
  /** In `--layout`, in reports, and as a `PlatformAccount`'s `platform`. */
  id: Id;
  /** As messages have it. */
  name: string;
  /** Where the download says in each item's name whose it is. */
  labels?: Labelling;
  /** Where the download says that in one file. */
  manifest?: Manifest;
  /** Headings that only this platform writes, in lower case without spaces or punctuation. Any roster may have them. */
  headings?: Partial<Record<Field, string[]>>;
  gradebook?: Gradebook;
  /** What the ids in its download are, which says whether another platform's roster can have them. */
  ids?: 'own-numbers' | 'usernames';
  /** A group's work comes under one member's id, and not under an id of the group's. */
  filesGroupUnderMember?: boolean;
  /** The rows that one of its submissions could belong to, where ids do not settle it. More than one is no match. */
  rowFinder?(index: RosterIndex, submissions: StudentSubmission[]): (submission: StudentSubmission) => RosterStudent[];
  /** The same for folders and files with no label, of these names. Asked when no login fits. */
  unlabelledRowFinder?(index: RosterIndex, names: string[]): (name: string) => RosterStudent[];
  feedback?: FeedbackUpload;
  /** Said whenever a late policy is applied to its students. */
  latePolicyAdvice?: string;
  /** Set where the download has neither times nor late flags: how to give the times that a late penalty needs. */
  howToGiveTimes?: Wording;
}

/** What the teacher has said, or the roster shows, about groups. */
export interface GroupHints {
  teams?: boolean;
  groupNames?: string[];
}

export interface Labelling {
  /** Reads one item's name. It is given all of the download's first, since they may show how to. */
  reader(names: string[], hints: GroupHints): (name: string) => Label | undefined;
  /** Ordinary names fit its pattern by chance, so the teacher is asked if few of the class have it. */
  fitsByChance?: boolean;
  /** Whether items with one key are really one student's. By default, if they have one name. */
  isOneStudent?(items: OwnerItems): boolean;
  /** One for each owner, in order. By default it has the latest version of each file. */
  handIns?(owners: OwnerItems[], languages: Languages): HandIn[] | Promise<HandIn[]>;
  /** The student's own name for a file, where the platform renames a second upload of it. */
  withoutUploadSuffix?(path: string): string;
}

export interface Manifest {
  fileName: string;
  /** The names of the folders that it lists. */
  folderName: RegExp;
  /** One for each student, so also for each member of a group. `rest` are the items that it does not list. */
  handIns(manifest: FileItem, items: Item[]): Promise<{ handIns: HandIn[]; rest: Item[] }>;
}

/** What the heading of an assignment's column says. */
export interface ScoreHeading {
  title: string;
  id?: string;
  /** As it is written. Empty if the heading should have it, and does not. */
  maximum?: string;
}

export interface Gradebook {
  /** As messages have it, if not as "roster". */
  title?: string;
  /** Every platform's headings give a sheet its `fields`, so look for a heading of this one's own: `hasHeading`. */
  recognises(sheet: Sheet): boolean;
  fieldsFromRows?: FieldsFromRows<Field>;
  /** Nothing for a row that is nobody's. `studentIn` of roster/student-in.ts does most of it. */
  studentIn(sheet: Sheet, row: SheetRow): RosterStudent | undefined;
  /** Nothing for a heading that is not of its form. */
  readHeading?(heading: string): ScoreHeading | undefined;
  /** A column that the platform works out itself. */
  isComputed?(heading: string): boolean;
  /** Those of the free columns that could take the scores without `--column`. */
  scoreColumns(sheet: Sheet, free: number[]): number[];
  /** It skips a score below 0 or above the maximum. */
  takesOnlyScoresInRange?: boolean;
  commentCells?(plan: RosterPlan): CellEdit[];
  /** The file to upload. By default it is the whole roster with the scores in it. */
  upload?(plan: RosterPlan): Buffer;
  /** That file is also written under this name. */
  uploadName?: string;
  /** What the teacher should know before uploading. */
  uploadWarnings?(plan: RosterPlan): string[];
  /** Why nothing of its own download matches it. */
  mismatchAdvice?(roster: Roster): string;
}

/** How the platform takes feedback.zip, whose pages are named by each label's `returnName`. */
export interface FeedbackUpload {
  /** The lines that tell the teacher how. */
  steps: string[];
  /** Goes before each page. */
  preface?: string;
  /** Why a submission has no `returnName`. */
  whyNameless: string;
  /** Any other reason why a page might not reach its owner. */
  obstacle?(submission: StudentSubmission, roster: Roster | undefined, teams: boolean | undefined): string | undefined;
}
