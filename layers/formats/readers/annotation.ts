import type { Document, Span } from '../../document/document.ts';

export interface Annotation extends Span {
  /** As the file gives it. In some corpora it differs from the text at the offsets. */
  text: string;
  type: string;
  /** Empty where the mention is not linked. */
  ids: string[];
}

/** A document with the labels that its file gives it. */
export interface AnnotatedDocument {
  document: Document;
  annotations: Annotation[];
  relations: [string, string][];
  relevant?: boolean;
  confidence?: number;
}

/** Splits `7157`, `7157,4193`, `7157;4193` or `22059(Tax:10090)`. A dash stands for none. */
export function splitIds(field = ''): string[] {
  return field
    .replace(/\(tax:\d*\)/gi, '')
    .split(/[,;]/)
    .map((id) => id.trim())
    .filter((id) => id !== '' && id !== '-');
}

/** Files count code points, and documents count UTF-16 units. */
export function unitOffsets(text: string): (codePoints: number) => number {
  if (!/[\ud800-\udbff]/.test(text)) return (offset) => offset;
  const units = [0];
  for (const character of text) units.push(units[units.length - 1] + character.length);
  return (offset) => units[offset] ?? offset + text.length - (units.length - 1);
}
