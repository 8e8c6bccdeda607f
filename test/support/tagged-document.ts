import { createDocument, type Document } from '../../layers/document/document.ts';

/** A document in which every whole-word use of the given names is a gene mention with the given id. */
export function taggedDocument(
  id: string,
  title: string,
  abstract: string,
  genes: Record<string, string | null>,
): Document {
  const document = createDocument(id, title, abstract);
  const names = Object.keys(genes).sort((a, b) => b.length - a.length);
  if (names.length === 0) return document;
  for (const { 0: text, index } of document.text.matchAll(new RegExp(`\\b(?:${names.join('|')})(?![a-z0-9])`, 'g'))) {
    const geneId = genes[text];
    document.mentions.push({
      start: index,
      end: index + text.length,
      text,
      kind: 'gene',
      source: 'model',
      score: 0.98,
      geneId,
      ...(geneId && { resolution: { by: 'text', name: text, confidence: 0.9 } }),
    });
  }
  return document;
}
