import { BATCH_SIZE, type Row, type SubjectDetails } from '../page-data.ts';
import { subjectView } from '../subject-view.ts';
import type { Details, Item, Walk } from './details.ts';
import { all, reveal, unpack } from './dom.ts';

export async function loadSubject(index: number): Promise<SubjectDetails> {
  const batch = document.querySelectorAll('[data-packed="batch"]').item(Math.floor(index / BATCH_SIZE));
  return (await unpack<SubjectDetails[]>(batch))[index % BATCH_SIZE] as SubjectDetails;
}

export function subjectItem({ key, index, name, id, hasNamesake }: Row, problem?: string): Item {
  return {
    key,
    problem,
    async load() {
      const subject = await loadSubject(index);
      return {
        name: hasNamesake ? `${name} (${id})` : (subject.results[0]?.name ?? name),
        content: subjectView(subject),
      };
    },
  };
}

/** Makes the names in each list of things to look at open their subjects. Each list is a walk of its own. */
export function startLinks(rows: Map<number, Row>, details: Details): Walk[] {
  return all(document, '[data-walk]').map((list) => {
    const links = all(list, '[data-open]');
    const walk: Walk = {
      name: list.dataset.walk,
      items: links.map(({ dataset }) => subjectItem(rows.get(Number(dataset.open)) as Row, dataset.problem)),
      onClose: (place) => reveal(links[place]),
    };
    for (const [place, link] of links.entries()) link.addEventListener('click', () => details.open(walk, place));
    return walk;
  });
}
