import { groupIn } from '../../model/problem.ts';
import { verdictName } from '../../model/verdict.ts';
import type { NamedCase } from '../hidden.ts';
import { formatMemory } from '../plain-text.ts';
import { evidence } from './evidence.ts';
import { badge, bar } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import type { Submission } from './submission.ts';

export function withoutGroup(caseName: string): string {
  return caseName.slice(caseName.indexOf('/') + 1);
}

function usage({ cpuMs, wallMs, memoryKiB, rerunAlone }: NamedCase): Content {
  if (cpuMs === undefined || memoryKiB === undefined) return undefined;
  return html`<span class="usage muted">
    ${rerunAlone && html`<span class="tag">run again alone</span>`}
    <span>${cpuMs} ms CPU</span><span>${wallMs} ms wall</span><span>${formatMemory(memoryKiB)}</span>
  </span>`;
}

function caseItem(shown: NamedCase, isOpen: boolean): Markup {
  const { name, verdict } = shown;
  const line = html`${badge(verdict)}<bdi>${withoutGroup(name)}</bdi>
    ${verdict !== 'AC' && html`<span class="muted">${verdictName(verdict)}</span>`}${usage(shown)}`;
  const details = evidence(shown);
  return details
    ? html`<details class="case" data-case="${name}"${isOpen && html` open`}><summary>${line}</summary>${details}</details>`
    : html`<div class="case" data-case="${name}">${line}</div>`;
}

/** The cases under their groups, with the first failure that has evidence unfolded. */
export function caseList({ cases, groups, score }: Submission): Content {
  const firstFailure = cases.find((each) => evidence(each));
  return [...new Set(cases.map(({ name }) => groupIn(groups, name)))].map((group) => {
    const members = cases.filter(({ name }) => groupIn(groups, name) === group);
    const passed = members.filter(({ verdict }) => verdict === 'AC').length;
    const points = score === null ? undefined : groups.find(({ name, maxScore }) => name === group && maxScore > 0);
    const earned =
      points &&
      html`<span class="points">${points.score} / ${points.maxScore} points${bar(points.score / points.maxScore)}</span>`;
    const isBare = members.every((each) => each.cpuMs === undefined && !evidence(each));
    return html`<section class="group">
      <h3><bdi>${group}</bdi><span class="muted">${passed} of ${members.length} passed</span>${earned}</h3>
      <div class="${isBare ? 'tiles' : 'rows'}">${members.map((each) => caseItem(each, each === firstFailure))}</div>
    </section>`;
  });
}
