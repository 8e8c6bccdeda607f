import type { GeneTables } from '../index-files.ts';
import { MultimapBuilder, Uint32List, valuesAt } from '../multimap.ts';
import { type GeneName, hashOf, NAME_KIND, nameWords, PLACEHOLDER, termsOf, termWeight } from '../names.ts';

type NameTables = Pick<
  GeneTables,
  'nameGenes' | 'nameKinds' | 'nameWeights' | 'nameStarts' | 'nameText' | 'namesByKey' | 'namesByTerm'
>;

/** Accessions, clone and locus numbers: an abstract either writes one as it is or not at all. */
const SERIAL_NUMBER = /^\S*\d{5}\S*$/;
/** A longer name is seldom written word for word, and approximate matching finds it when it is. */
const MOST_WORDS_A_KEY = 5;
const ALWAYS_KEYED = NAME_KIND.symbol | NAME_KIND.synonym | NAME_KIND.lexicon;
const GENES_A_CHUNK = 4096;

/** Spellings of one name are kept once, under the first of them and with the kinds of all. */
function distinctNames(names: GeneName[]): (GeneName & { key: string; words: string[] })[] {
  const byKey = new Map<string, GeneName & { key: string; words: string[] }>();
  for (const { text, kinds } of names) {
    const words = nameWords(text);
    const key = words.join('');
    const identity = words.length > MOST_WORDS_A_KEY ? termsOf(words).sort().join() : key;
    const known = byKey.get(identity);
    if (known) known.kinds |= kinds;
    else byKey.set(identity, { text, kinds, key, words });
  }
  return [...byKey.values()];
}

/** Lays out the names of all genes for exact and approximate look-up. Only genes that `isLoose` get the latter. */
export function buildNameTables(
  geneCount: number,
  namesAt: (row: number) => GeneName[],
  isLoose: (row: number, nameCount: number) => boolean,
): NameTables {
  const [genes, kinds, starts] = [new Uint32List(), new Uint32List(), new Uint32List()];
  const [byKey, byTerm] = [new MultimapBuilder(), new MultimapBuilder()];
  const chunks: Buffer[] = [];
  let chunk: string[] = [];
  let bytes = 0;
  for (let row = 0; row < geneCount; row++) {
    const names = distinctNames(namesAt(row));
    const loose = isLoose(row, names.length);
    for (const name of names) {
      const place = genes.length;
      genes.push(row);
      kinds.push(name.kinds);
      starts.push(bytes);
      chunk.push(name.text);
      bytes += Buffer.byteLength(name.text);
      if (!name.key || name.kinds === NAME_KIND.uniprot || PLACEHOLDER.test(name.text)) continue;
      if (name.words.length <= MOST_WORDS_A_KEY || name.kinds & ALWAYS_KEYED) byKey.add(hashOf(name.key), place);
      if (loose && !SERIAL_NUMBER.test(name.text)) {
        for (const term of termsOf(name.words)) byTerm.add(hashOf(term), place);
      }
    }
    if (row % GENES_A_CHUNK === 0 || row === geneCount - 1) {
      chunks.push(Buffer.from(chunk.join('')));
      chunk = [];
    }
  }
  starts.push(bytes);

  const namesByTerm = byTerm.build();
  const weights = new Uint8ClampedArray(genes.length);
  for (let term = 0; term < namesByTerm.keys.length; term++) {
    const names = valuesAt(namesByTerm, term);
    const weight = termWeight(names.length);
    for (const place of names) weights[place] += weight;
  }
  return {
    nameGenes: genes.items,
    nameKinds: Uint8Array.from(kinds.items),
    nameWeights: new Uint8Array(weights.buffer),
    nameStarts: starts.items,
    nameText: Buffer.concat(chunks),
    namesByKey: byKey.build(),
    namesByTerm,
  };
}
