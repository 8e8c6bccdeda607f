import { SaxesParser } from 'saxes';
import { formatCount, LIMITS } from './limits.ts';
import { inputError, type TextInput } from './source.ts';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  /** Text and elements in document order. */
  children: (XmlElement | string)[];
  line: number;
}

/**
 * Streams the outermost elements that have one of the names, each as a small tree.
 * No DTD is fetched and no declared entity is expanded. A file that ends early is an error.
 */
export async function* readXmlRecords(
  { name, chunks }: Pick<TextInput, 'name' | 'chunks'>,
  recordNames: readonly string[],
): AsyncIterable<XmlElement> {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  const records: XmlElement[] = [];
  let depth = 0;
  let sinceLastRecord = 0;
  const refuse = (cause: string) => inputError(name, parser.line, cause);
  const addText = (text: string) => open.at(-1)?.children.push(text);

  parser.on('error', ({ message }) => {
    // A blank line before the declaration is a common trace of pasting, and harms nothing.
    if (!message.includes('XML declaration must be at the start')) {
      throw refuse(`the XML is malformed: ${message.replace(/^\d+:\d+: /, '')}`);
    }
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > LIMITS.xmlDepth) throw refuse(`the XML nests deeper than the limit of ${LIMITS.xmlDepth} levels`);
    if (open.length === 0 && !recordNames.includes(name)) return;
    const element = { name, attributes, children: [], line: parser.line };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => {
    depth--;
    const element = open.pop();
    if (element && open.length === 0) records.push(element);
  });

  for await (const chunk of chunks) {
    parser.write(chunk);
    sinceLastRecord = records.length > 0 ? 0 : sinceLastRecord + chunk.length;
    if (sinceLastRecord > LIMITS.recordLength) {
      throw refuse(`the record is longer than the limit of ${formatCount(LIMITS.recordLength)} characters`);
    }
    yield* records.splice(0);
  }
  if (depth > 0) throw refuse('the XML ends early, as after an interrupted download');
  parser.close();
}

/** Every element at the end of a path of child names. */
export function findAll(parent: XmlElement | undefined, ...path: string[]): XmlElement[] {
  let found = parent ? [parent] : [];
  for (const name of path) {
    found = found.flatMap(({ children }) =>
      children.filter((child): child is XmlElement => typeof child !== 'string' && child.name === name),
    );
  }
  return found;
}

export function find(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return findAll(parent, ...path)[0];
}

/** All the text within an element, markup left out. */
export function textOf(node: XmlElement | string | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textOf).join('') ?? '');
}

export function textAt(parent: XmlElement | undefined, ...path: string[]): string {
  return textOf(find(parent, ...path)).trim();
}
