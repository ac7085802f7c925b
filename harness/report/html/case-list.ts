import { groupBy } from '../../model/collections.ts';
import { groupIn } from '../../model/group.ts';
import type { GroupScore } from '../../model/result.ts';
import { verdictName } from '../../model/verdict.ts';
import { formatMemory } from '../plain-text.ts';
import type { ShownCase } from '../student/whole-input.ts';
import { evidence } from './evidence.ts';
import { badge, bar, lineByLine } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import type { ShownResult } from './shown-result.ts';

export function withoutGroup(caseName: string): string {
  return caseName.slice(caseName.indexOf('/') + 1);
}

function usage({ cpuMs, wallMs, memoryKiB, rerunAlone }: ShownCase): Content {
  if (cpuMs === undefined || memoryKiB === undefined) return undefined;
  return html`<span class="usage muted">
    ${rerunAlone && html`<span class="tag">run again alone</span>`}
    <span>${cpuMs} ms CPU</span><span>${wallMs} ms wall</span><span>${formatMemory(memoryKiB)}</span>
  </span>`;
}

function caseItem(shown: ShownCase, isOpen: boolean): Markup {
  const { name, verdict } = shown;
  const line = html`${badge(verdict)}<bdi>${withoutGroup(name)}</bdi>
    ${verdict !== 'AC' && html`<span class="muted">${verdictName(verdict)}</span>`}${usage(shown)}`;
  const details = evidence(shown);
  return details
    ? html`<details class="case" data-case="${name}"${isOpen && html` open`}><summary>${line}</summary>${details}</details>`
    : html`<div class="case" data-case="${name}">${line}</div>`;
}

/** Keeps the order among those that failed, and among the rest. */
export function failuresFirst<T>(items: T[], hasFailed: (item: T) => boolean): T[] {
  return items.toSorted((left, right) => Number(hasFailed(right)) - Number(hasFailed(left)));
}

const isFailure = ({ verdict }: ShownCase): boolean => verdict !== 'AC';

function groupSection(name: string, members: ShownCase[], points: GroupScore | undefined, open?: ShownCase): Markup {
  const { score = 0, maxScore = 0, rule, hint } = points ?? {};
  const passed = members.length - members.filter(isFailure).length;
  const isBare = members.every((each) => each.cpuMs === undefined && !evidence(each));
  return html`<section class="group">
    <h3>
      <bdi>${name}</bdi><span class="muted">${passed} of ${members.length} passed</span>
      ${maxScore > 0 && html`<span class="points">${score} / ${maxScore} points${bar(score / maxScore)}</span>`}
    </h3>
    ${rule && html`<p class="rule">${rule}</p>`}
    ${hint && html`<p class="hint"><b>Hint from the teacher:</b> ${lineByLine(hint)}</p>`}
    <div class="${isBare ? 'tiles' : 'rows'}">${failuresFirst(members, isFailure).map((each) => caseItem(each, each === open))}</div>
  </section>`;
}

/** The cases under their groups, failures first, with the first that has evidence unfolded. */
export function caseList({ cases, groups, score }: ShownResult): Content {
  const firstFailure = cases.find((each) => evidence(each));
  const pointsOf = (group: string): GroupScore | undefined =>
    score === null ? undefined : groups.find(({ name }) => name === group);
  const byGroup = [...groupBy(cases, ({ name }) => groupIn(groups, name))];
  return failuresFirst(byGroup, ([, members]) => members.some(isFailure)).map(([name, members]) =>
    groupSection(name, members, pointsOf(name), firstFailure),
  );
}
