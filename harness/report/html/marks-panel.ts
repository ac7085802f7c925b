import { groupBy } from '../../model/collections.ts';
import { type GradeReport, marksToShow } from '../../model/grade.ts';
import { marksTable, OVERRIDE_LEGEND, termsText } from '../marks.ts';
import { type Content, html } from './markup.ts';
import type { Entry } from './statistics.ts';

/** Every student's final score, and how it came about. A problem's score opens that result. */
export function marksPanel(report: GradeReport, entries: Entry[]): Content {
  const marks = marksToShow(report);
  if (!marks) return undefined;
  const [headings = [], ...table] = marksTable(marks);
  const byStudent = groupBy(entries, ({ solution }) => solution);
  const rows = table.map(([name, ...cells], row) => {
    const { id = '', comments = [] } = marks[row] ?? {};
    const cell = (text: string, column: number): Content => {
      const entry = byStudent.get(id)?.[column];
      return html`<td>${entry ? html`<button type="button" class="link" data-open="${entry.index}">${text}</button>` : text}</td>`;
    };
    return html`<tr><th scope="row"><bdi>${name}</bdi></th>${cells.map(cell)}<td class="muted">${comments.join(' ').replace(/[\t\n]+/g, ' ')}</td></tr>`;
  });
  const remarks = [
    table.some((cells) => cells.slice(1).join().includes('*')) && OVERRIDE_LEGEND,
    report.assignment && termsText(report.assignment),
  ];
  return html`<details class="panel grades" open>
    <summary><h2>Grades</h2></summary>
    <div class="marks" tabindex="0"><table>
      <thead><tr>${[...headings, ''].map((heading) => html`<th scope="col"><bdi>${heading}</bdi></th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table></div>
    <p class="muted">${remarks.filter(Boolean).join(' ')}</p>
  </details>`;
}
