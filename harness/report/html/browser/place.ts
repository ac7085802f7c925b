// How far things are scrolled and unfolded. It is no part of a bookmark, so it is kept with the history's entry.

type Place = Record<string, number[] | undefined>;

interface Keeper {
  read(): number[];
  restore(values: number[]): void;
}

/** Browsers refuse to change the history many times a second. */
const SETTLE_MS = 100;

const keepers = new Map<string, Keeper>();
let timer: ReturnType<typeof setTimeout> | undefined;
let isRestoring = true;

export const scrollOf = ({ scrollLeft, scrollTop }: Element): number[] => [scrollLeft, scrollTop];

/** They are restored in the order of these calls. */
export function keepPlace(name: string, keeper: Keeper): void {
  keepers.set(name, keeper);
}

export function keepScroll(name: string, elements: () => Element[]): void {
  keepPlace(name, {
    read: () => elements().flatMap(scrollOf),
    restore(values) {
      for (const [place, each] of elements().entries())
        each.scrollTo(values[2 * place] ?? 0, values[2 * place + 1] ?? 0);
    },
  });
}

export function keepUnfolded(name: string, elements: () => HTMLDetailsElement[]): void {
  keepPlace(name, {
    read: () => elements().map(({ open }) => Number(open)),
    restore(values) {
      for (const [place, each] of elements().entries()) each.open = Boolean(values[place] ?? each.open);
    },
  });
}

export function writeHistory(how: 'push' | 'replace', url: string, place?: Place): void {
  try {
    history[`${how}State`](place, '', url);
  } catch {
    // Browsers refuse this in some frames, and under a key that is held down. The view changes all the same.
  }
}

export function savePlace(): void {
  clearTimeout(timer);
  if (isRestoring) return;
  writeHistory('replace', location.href, Object.fromEntries(Array.from(keepers, ([name, { read }]) => [name, read()])));
}

export function savePlaceSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(savePlace, SETTLE_MS);
}

/** `drawn` gives a promise that the page has caught up with its address. */
export async function startKeepingPlace(drawn: () => Promise<void>): Promise<void> {
  async function restore(): Promise<void> {
    const place: Place = history.state ?? {};
    isRestoring = true;
    await drawn();
    for (const [name, keeper] of keepers) if (place[name]) keeper.restore(place[name]);
    isRestoring = false;
  }
  // The browser would scroll before the rows are there.
  history.scrollRestoration = 'manual';
  addEventListener('popstate', restore);
  addEventListener('beforeunload', savePlace);
  for (const type of ['scroll', 'toggle']) addEventListener(type, savePlaceSoon, { capture: true });
  await restore();
}
