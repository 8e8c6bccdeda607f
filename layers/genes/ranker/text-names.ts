import type { Document, Mention } from '../../document/document.ts';
import { nameKey } from '../names.ts';
import { findDefinitions } from './abbreviations.ts';
import { addTo, leaderOf } from './totals.ts';

/** A mention, and the name that it stands for where that is not its text: the "3" of "Smad2/3" stands for Smad3. */
export interface Reading {
  mention: Mention;
  name: string;
}

/** The mentions of an abstract that spell one name. They get one answer. */
export interface TextName {
  key: string;
  /** The commonest spelling. */
  text: string;
  mentions: Mention[];
  /** What the abstract says the name is short or long for. */
  aliases: string[];
}

const MOST_ALIASES = 3;

function commonest(texts: string[]): string {
  const counts = new Map<string, number>();
  for (const text of texts) addTo(counts, text, 1);
  return leaderOf(counts) as string;
}

/** Pairs of texts that the abstract gives as names of one thing. */
function aliasPairs({ text }: Document, readings: Reading[]): [string, string][] {
  const endingAt = new Map(readings.map((reading) => [reading.mention.end, reading]));
  const definitions = findDefinitions(text);
  const pairs = definitions.map(({ short, long }): [string, string] => [short, long]);
  const longStarts = new Map(definitions.map(({ span }) => [span.end, span.start]));
  for (const { mention, name } of readings) {
    const isBracketed = text.startsWith(' (', mention.start - 2) && /[),;]/.test(text[mention.end] ?? '');
    const before = isBracketed && endingAt.get(mention.start - 2);
    // In "LOSS OF GDU2 (LOG2)" the mention before the bracket is only a part of what is abbreviated.
    if (before && before.mention.start <= (longStarts.get(before.mention.end) ?? text.length))
      pairs.push([name, before.name]);
  }
  return pairs;
}

export function textNamesOf(document: Document, readings: Reading[]): TextName[] {
  const aliases = new Map<string, Set<string>>();
  const longForms = new Map<string, string>();
  for (const [short, long] of aliasPairs(document, readings)) {
    const [shortKey, longKey] = [nameKey(short), nameKey(long)];
    aliases.set(shortKey, (aliases.get(shortKey) ?? new Set()).add(long));
    aliases.set(longKey, (aliases.get(longKey) ?? new Set()).add(short));
    const stem = short.replace(/(?<=[A-Z])s$/, '');
    if (!longForms.has(stem)) longForms.set(stem, long);
  }
  // After "estrogen receptor (ER)", "ERalpha" is the estrogen receptor alpha.
  const expanded = (name: string) =>
    name
      .replace(/[A-Za-z]*[A-Z](?![A-Z])|[A-Z][a-z]+/g, (stem) =>
        longForms.has(stem) ? ` ${longForms.get(stem)} ` : stem,
      )
      .trim();

  const byKey = new Map<string, Reading[]>();
  for (const reading of readings) {
    const key = nameKey(reading.name);
    if (!byKey.get(key)?.push(reading)) byKey.set(key, [reading]);
  }
  return [...byKey].map(([key, same]) => {
    const text = commonest(same.map(({ name }) => name));
    const others = [...(aliases.get(key) ?? [expanded(text)])].filter((alias) => alias !== text);
    return { key, text, mentions: same.map(({ mention }) => mention), aliases: others.slice(0, MOST_ALIASES) };
  });
}
