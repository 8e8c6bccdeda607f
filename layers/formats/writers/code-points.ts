const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/;

/** Converts offsets into `text` from UTF-16 units to code points. */
export function codePointOffsets(text: string): (offset: number) => number {
  if (!SURROGATE_PAIR.test(text)) return (offset) => offset;
  const offsets = new Uint32Array(text.length + 1);
  let unit = 0;
  let point = 0;
  for (const character of text) {
    point++;
    for (let i = 0; i < character.length; i++) offsets[++unit] = point;
  }
  return (offset) => offsets[offset];
}

/** `text.slice`, counting code points. */
export function codePointSlicer(text: string): (start: number, end?: number) => string {
  if (!SURROGATE_PAIR.test(text)) return (start, end) => text.slice(start, end);
  const characters = Array.from(text);
  return (start, end) => characters.slice(start, end).join('');
}
