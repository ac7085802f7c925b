import { createRequire } from 'node:module';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

/** The document, whose child is the root element. Parsing goes on past an error, unless `onError` throws. */
export function parseXml(text: string, onError: (message: string) => void): XmlElement {
  // Few commands need it, and those that do cannot wait for an import.
  const { SaxesParser } = createRequire(import.meta.url)('saxes') as typeof import('saxes');
  const parser = new SaxesParser();
  const document: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const open = [document];
  const current = (): XmlElement => open.at(-1) ?? document;
  parser.on('error', ({ message }) => onError(message));
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [], text: '' };
    current().children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  for (const event of ['text', 'cdata'] as const) parser.on(event, (piece) => (current().text += piece));
  parser.write(text).close();
  return document;
}

/** All the elements at a path of names, such as `tests/test`. */
export function elementsAt(parent: XmlElement | undefined, path: string): XmlElement[] {
  return path
    .split('/')
    .reduce(
      (found, step) => found.flatMap(({ children }) => children.filter(({ name }) => name === step)),
      parent ? [parent] : [],
    );
}
