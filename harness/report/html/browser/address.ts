// The view lives in the address, after the #. Controls change it, and the page follows, as it does on Back or a reload.
import { savePlace, savePlaceSoon, writeHistory } from './place.ts';

const inAddress = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

let settings = inAddress();
const followers: (() => void)[] = [];

function adopt(next: URLSearchParams): void {
  settings = next;
  for (const follower of followers) follower();
}

addEventListener('popstate', () => adopt(inAddress()));

/** Empty where it is not set. Anyone can type an address, so it may be anything. */
export function setting(name: string): string {
  return settings.get(name) ?? '';
}

/** Calls `show` now, and whenever one of these settings has changed. */
export function follow(names: string[], show: () => void): void {
  let shown: string | undefined;
  const follower = (): void => {
    const wanted = JSON.stringify(names.map(setting));
    if (wanted === shown) return;
    shown = wanted;
    show();
  };
  followers.push(follower);
  follower();
}

/** `replace` is for a step that Back should pass over, such as one more letter of a search. */
export function go(changes: Record<string, string>, how: 'push' | 'replace' = 'push'): void {
  const entries = Object.entries({ ...Object.fromEntries(settings), ...changes });
  const next = new URLSearchParams(entries.filter(([, value]) => value));
  const url = Object.assign(new URL(location.href), { hash: String(next) });
  if (url.href !== location.href) {
    if (how === 'push') savePlace();
    writeHistory(how, url.href);
  }
  adopt(next);
  savePlaceSoon();
}
