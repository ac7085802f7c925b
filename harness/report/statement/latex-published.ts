import type { Node } from '@unified-latex/unified-latex-types';

/** The switches that `\newif` has made, as in `ifsolution`, and whether each is on. */
type Switches = Map<string, boolean>;

/** Nothing for a test that only TeX can decide. `\if0` is an idiom for `\iffalse`. */
function truthOf(name: string, next: Node | undefined, switches: Switches): boolean | undefined {
  if (name === 'if' && next?.type === 'string' && /^0(?!0)/.test(next.content)) return false;
  return name === 'iffalse' ? false : name === 'iftrue' ? true : switches.get(name);
}

/** Without comments, what a condition switches off, and what follows `\endinput`. Those are the author's own. */
export function published(nodes: Node[], switches: Switches = new Map()): Node[] {
  const conditions: (boolean | undefined)[] = [];
  const kept: Node[] = [];
  let hasHidden = false;
  for (let at = 0; at < nodes.length; at++) {
    const [node, next] = [nodes[at] as Node, nodes[at + 1]];
    const name = node.type === 'macro' ? node.content : '';
    const [, stem, setting] = /^(.+)(true|false)$/.exec(name) ?? [];
    const isOn = !conditions.includes(false);
    let isSpent = false;
    if (name === 'newif' && next?.type === 'macro') {
      switches.set(next.content, false);
      at++;
      isSpent = true;
    } else if (/^if(?!f$|thenelse$)/.test(name)) {
      conditions.push(truthOf(name, next, switches));
      isSpent = conditions.at(-1) !== undefined;
    } else if (name === 'else' && conditions.at(-1) !== undefined) {
      conditions.push(!conditions.pop());
      isSpent = true;
    } else if (name === 'fi') isSpent = conditions.pop() !== undefined;
    else if (isOn && switches.has(`if${stem}`)) {
      switches.set(`if${stem}`, setting === 'true');
      isSpent = true;
    }
    hasHidden = !isOn;
    if (isSpent || !isOn || (node.type === 'verbatim' && node.env === 'comment')) continue;
    if (name === 'endinput') return kept;
    if (node.type === 'comment') {
      if (node.leadingWhitespace || !node.sameline) kept.push({ type: 'whitespace' });
      continue;
    }
    for (const holder of [node, ...('args' in node ? (node.args ?? []) : [])])
      if ('content' in holder && Array.isArray(holder.content)) holder.content = published(holder.content, switches);
    kept.push(node);
    if (node.type === 'environment' && node.env === 'document') return kept;
  }
  if (hasHidden && conditions.includes(false)) throw new Error('a condition that is false is never closed with \\fi');
  return kept;
}
