const BREAKS = /[\p{Cc}\u2028\u2029]/gu;
const MARKUP: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Turns each tab, line break or other control character into one space, so offsets hold. */
export function oneLine(text: string): string {
  return text.replace(BREAKS, ' ');
}

/** For element content and double-quoted attributes, in XML or HTML. */
export function escapeMarkup(text: string): string {
  return oneLine(text).replace(/[&<>"\ufffe\uffff]/g, (character) => MARKUP[character] ?? ' ');
}
