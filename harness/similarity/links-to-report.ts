// Three hundred identical submissions make 44,850 pairs. This picks the few that a teacher can read.
import { groupBy } from '../model/collections.ts';
import type { Link } from './pairing.ts';

const MOST_PER_GROUP = 20;
const MOST_PAIRS = 200;

export interface ReportedLink extends Link {
  /** On the first link of a group that lost some: the places of everyone in it. */
  group?: number[];
}

/** The links of each group of students that they connect, and the fewest, strongest ones that do so. */
function connect(links: Link[]): { groups: Link[][]; joining: Set<Link> } {
  const [members, joining] = [new Map<number, number[]>(), new Set<Link>()];
  for (const link of links) {
    const sides = link.places.map((place) => members.get(place) ?? [place]);
    const [smaller = [], larger = []] = sides.sort((left, right) => left.length - right.length);
    if (smaller === larger) continue;
    joining.add(link);
    for (const place of smaller) larger.push(place);
    for (const place of [...smaller, ...link.places]) members.set(place, larger);
  }
  return { groups: [...groupBy(links, ({ places }) => members.get(places[0])).values()], joining };
}

/** Keeps the links' order, which is the strongest first. */
export function linksToReport(links: Link[]): ReportedLink[] {
  const { groups, joining } = connect(links);
  const offered = groups.map((group) =>
    group.length > MOST_PER_GROUP ? group.filter((link) => joining.has(link)) : group,
  );
  // The groups take turns, so that large ones cannot crowd out a lone pair.
  const turns = Array.from({ length: MOST_PER_GROUP }, (_, turn) => offered.flatMap((group) => group[turn] ?? []));
  const kept = new Set(turns.flat().slice(0, MOST_PAIRS));
  const cutGroups = new Map(
    groups.flatMap((group) => (group.every((link) => kept.has(link)) ? [] : [[group[0], group]])),
  );
  return links
    .filter((link) => kept.has(link))
    .map((link) => {
      const everyone = cutGroups.get(link)?.flatMap(({ places }) => places);
      return everyone ? { ...link, group: [...new Set(everyone)].sort((left, right) => left - right) } : link;
    });
}
