import type { AnyReport } from '../../model/grade.ts';
import { isAsExpected, type Report } from '../../model/report.ts';
import { plural } from '../../model/text.ts';
import { type Content, html } from './markup.ts';

function verification({ results, checks = [], skippedSolutions = [], interrupted }: Report): Content {
  const failed = checks.filter(({ faults }) => faults.length > 0).length;
  const unexpected = results.filter((result) => !isAsExpected(result)).length;
  const faults = [
    failed > 0 && `${plural(failed, 'problem check')} failed`,
    unexpected > 0 && plural(unexpected, 'unexpected verdict'),
  ].filter(Boolean);
  const isWell = faults.length === 0 && results.length > 0 && !interrupted;
  return [
    isWell && ', each with its expected verdict',
    skippedSolutions.length > 0 && ` · ${skippedSolutions.length} more not judged`,
    faults.map((fault) => html` · <b class="fault">${fault}</b>`),
  ];
}

/** What the report holds, in a few words beside its title. */
export function headline(report: AnyReport): Content {
  if (report.command === 'grade') {
    const { results, similar = [] } = report;
    const students = plural(new Set(results.map(({ solution }) => solution)).size, 'student');
    return [students, similar.length > 0 && html` · <b>${plural(similar.length, 'similar pair')}</b>, below the list`];
  }
  return [plural(report.results.length, 'solution'), report.command === 'verify' && verification(report)];
}
