import { plural } from '../../model/text.ts';
import { type Content, html, type Markup } from './markup.ts';
import { packed } from './pack.ts';
import type { List, Noun } from './page-data.ts';

/** One way to look at a list: its table's data, and what stands above and below that. */
export interface View {
  data: List['views'][number];
  label: string;
  overview: Content;
  legend: Content;
}

/** One search and one table, whatever the view. The page's script fills the table in. */
export function listSection(views: View[], noun: Noun, prefix = ''): Content {
  const [first] = views;
  if (!first) return undefined;
  const list: List = { noun, prefix, views: views.map(({ data }) => data) };
  const ofEachView = (part: 'overview' | 'legend'): Markup[] =>
    views.map((view, place) => html`<div data-view="${place}"${place > 0 && html` hidden`}>${view[part]}</div>`);
  const tabs = views.map(
    ({ label }, place) =>
      html`<button type="button" data-tab="${place}" aria-pressed="${String(place === 0)}"><bdi>${label}</bdi></button>`,
  );
  return html`<div class="list of-${noun}s">
    ${views.length > 1 && html`<nav class="tabs flow" aria-label="Views of the class">${tabs}</nav>`}
    ${ofEachView('overview')}
    <section class="panel results">
      <div class="toolbar flow">
        <h2><span role="status">${plural(first.data.rows.length, noun)}</span></h2>
        <button type="button" class="chip" hidden></button>
        <input type="search" aria-label="Search ${noun}s" placeholder="Search by name${noun === 'student' && ', id'} or verdict">
      </div>
      <div class="scroller"><table role="grid"></table></div>
      ${ofEachView('legend')}
      <div class="paper"></div>
    </section>
    ${packed('list', list)}
  </div>`;
}
