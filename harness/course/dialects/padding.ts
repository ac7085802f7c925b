// Where each language lets text be put into a program without changing what it does.
import type { SyntaxNode } from '@lezer/common';
import type { Edit } from '../../compile/language.ts';
import { walkSyntax } from '../../compile/syntax.ts';

/** A place before a statement. */
export interface Gap {
  /** It is the first in its block. */
  isFirst: boolean;
  /** What puts this string literal there, as a statement that does nothing. */
  fill(literal: string): Edit[];
}

export interface Padding {
  /** Holds these lines as they are, and does nothing. It may follow a string literal, or end a file. */
  deadLines(lines: string[]): string;
  /** None in a file that the parser cannot follow. */
  gapsIn(text: string, key: string): Promise<Gap[]>;
}

type Parser = Parameters<typeof walkSyntax>[0];

const at = (place: number, text: string): Edit => ({ from: place, to: place, text });

const blockComment = (lines: string[]): string => `/*\n${lines.join('\n').replaceAll('*/', '* /')}\n*/`;

function statementsIn(block: SyntaxNode): SyntaxNode[] {
  return block.getChildren('Statement');
}

async function gapsBy(parser: Parser, text: string, gapsOf: (node: SyntaxNode) => Gap[]): Promise<Gap[]> {
  const gaps: Gap[] = [];
  let hasErrors = false;
  await walkSyntax(parser, text, ({ node }) => {
    hasErrors ||= node.type.isError;
    gaps.push(...gapsOf(node));
  });
  return hasErrors ? [] : gaps;
}

function gapsBefore(statements: SyntaxNode[], idle: (literal: string, place: number) => string): Gap[] {
  return statements.map(({ from }, index) => ({
    isFirst: index === 0,
    fill: (literal) => [at(from, idle(literal, from))],
  }));
}

export const SCRIPT_PADDING: Padding = {
  deadLines: blockComment,
  async gapsIn(text, key) {
    const { parser } = await import('@lezer/javascript');
    const dialect = [/tsx?$/.test(key) ? 'ts' : '', /ts$/.test(key) ? '' : 'jsx'].join(' ').trim();
    return gapsBy(parser.configure({ dialect }), text, (node) => {
      if (node.name === 'Block') return gapsBefore(statementsIn(node), (literal) => `${literal}; `);
      const body = node.name === 'ArrowFunction' ? node.lastChild : undefined;
      if (!body?.type.is('Expression')) return [];
      const fill = (literal: string): Edit[] => [at(body.from, `{ ${literal}; return (`), at(body.to, '); }')];
      return [{ isFirst: true, fill }];
    });
  },
};

export const PYTHON_PADDING: Padding = {
  deadLines: (lines) => `r'''\n${lines.join('\n').replaceAll("'''", "' ' ' ")}\n'''`,
  async gapsIn(text) {
    const { parser } = await import('@lezer/python');
    const idle = (literal: string, place: number): string => {
      const lead = text.slice(text.lastIndexOf('\n', place - 1) + 1, place);
      return `0 and ${literal}${lead.trim() === '' ? `\n${lead}` : '; '}`;
    };
    // A docstring has to stay first.
    const isCode = ({ name, firstChild }: SyntaxNode): boolean =>
      name !== 'ExpressionStatement' || !firstChild?.name.endsWith('String');
    return gapsBy(parser, text, (node) =>
      node.name === 'Body' ? gapsBefore(statementsIn(node).filter(isCode), idle) : [],
    );
  },
};

export const JAVA_PADDING: Padding = {
  deadLines: blockComment,
  async gapsIn(text) {
    const { parser } = await import('@lezer/java');
    return gapsBy(parser, text, (node) =>
      node.name === 'Block' ? gapsBefore(statementsIn(node), (literal) => `if (${literal} == null) {} `) : [],
    );
  },
};
