import type { GradeReport } from '../../model/grade.ts';
import type { Report } from '../../model/report.ts';
import { renderDocument } from './document.ts';
import { html } from './markup.ts';
import type { SourceText } from './source-listing.ts';

export interface ReportContext<Result> {
  title: string;
  sourcesOf(result: Result): SourceText[];
}

export function renderReportPage<Shown extends Report | GradeReport>(
  report: Shown,
  { title }: ReportContext<Shown['results'][number]>,
): string {
  const items = report.results.map(({ solution, score }) => html`<li>${solution}: ${score ?? 'no score'}</li>`);
  return renderDocument({ title, body: html`<h1>${title}</h1><ul>${items}</ul>`, style: 'feedback.css' });
}
