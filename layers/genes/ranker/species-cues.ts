import type { Document } from '../../document/document.ts';
import { sentencesOf } from '../../document/sentences.ts';
import { tokenize } from '../../document/tokens.ts';
import { type Clade, cladeOf, SPECIES } from '../species.ts';

/** What an abstract says of one organism. */
export class SpeciesCues {
  named = 0;
  inTitle = 0;
  /** Named as a tool, as in "yeast two-hybrid" and "expressed in E. coli". */
  asTool = 0;
  /** Words that go with the organism without naming it, such as its cell lines. */
  hints = 0;
}

export interface AbstractSpecies {
  byTaxon: Map<number, SpeciesCues>;
  /** Counts of the words that point to a kind of organism. */
  clades: Map<Clade, number>;
  /** The organism that is named first. */
  first?: number;
  /** The organisms named just before the token that starts at an offset. */
  before: Map<number, number[]>;
  /** All words in lower case, for comparing the abstract with a gene's description. */
  words: Set<string>;
  /** How many of BENCH_WORDS it has. */
  benchWords: number;
}

const HINTS: Record<number, string> = {
  9606: `patient, patients, women, men, children, families, proband, clinical, cancer, cancers, carcinoma, syndrome,
    hela, hek, hek293, hek293t, 293t, jurkat, mcf, mcf7, u2os, hct116, hepg2, a549, k562, huvec, huvecs, thp, xenograft`,
  10090:
    'knockout, knockin, knock-in, transgenic, littermates, c57bl, balb, mef, mefs, 3t3, nih3t3, c2c12, raw264, - / -',
  10116: 'wistar, sprague, pc12, h9c2, hippocampal, synaptic, postsynaptic',
  7227: 'imaginal, wing, larval, s2 cells',
  559292: 'bud, budding, vacuole, vacuolar',
};
const CLADE_WORDS: Partial<Record<Clade, string>> = {
  mammal: 'mammal, mammals, mammalian, vertebrate, vertebrates, neurons, neuronal, brain, tumor, tumour, muscle',
  plant: `plant, plants, planta, seedling, seedlings, chloroplast, chloroplasts, leaf, leaves, auxin, flowering, floral,
    abscisic, pollen, root, roots, seed, seeds, phytochrome, jasmonate, stomatal, thylakoid`,
  fungus: 'fungus, fungi, fungal, hyphal, mating',
  bacterium: `bacteria, bacterial, bacterium, operon, periplasmic, periplasm, flagellar, prokaryotic, prokaryotes,
    chemotaxis, cyanobacteria, cyanobacterium, archaeal, phage, bacteriophage`,
  virus: 'virus, viruses, viral, virion, virions, capsid',
};
/** In a study of proteins at the bench, the animal or cell that is named is less often where the protein came from. */
const BENCH_WORDS = `interaction interactions interact interacts interacting binding binds bind domain domains residues
  terminal terminus motif mutant mutants complex structure hybrid site`.split(/\s+/);
const TOOL_AFTER = /^[- ]?((two|2|three|tri|one|bi)[- ]?hybrid|serum|oocytes?|surface display|egg extracts?|ovary)/i;
const TOOL_BEFORE = /((express|produc|purifi)\w+ (in|from) (the )?|anti-)$/i;
/** "Human Cdc42", "human homolog of Cdc42" and "human protein kinase Chk1" all say whose gene it is. */
const REACH_IN_TOKENS = 3;

interface Phrase {
  words: string[];
  named: number[];
  hinted?: number;
  clade?: Clade;
}

function buildPhrases(): Map<string, Phrase[]> {
  const phrases = new Map<string, Phrase>();
  const phraseOf = (text: string) => {
    const words = tokenize(text.toLowerCase()).map(({ folded }) => folded);
    const phrase = phrases.get(words.join(' ')) ?? { words, named: [] };
    phrases.set(words.join(' '), phrase);
    return phrase;
  };
  for (const { taxId, name, words, clade } of SPECIES) {
    const [genus, epithet] = name.split(' ');
    const latin = clade === 'virus' ? [name] : [`${genus} ${epithet}`, `${genus[0]}. ${epithet}`];
    for (const text of [...latin, ...words]) phraseOf(text).named.push(taxId);
  }
  for (const [taxId, list] of Object.entries(HINTS)) {
    for (const text of list.split(',')) phraseOf(text).hinted = Number(taxId);
  }
  for (const [clade, list] of Object.entries(CLADE_WORDS)) {
    for (const text of list.split(',')) phraseOf(text).clade = clade as Clade;
  }
  const byFirstWord = new Map<string, Phrase[]>();
  for (const phrase of [...phrases.values()].sort((a, b) => b.words.length - a.words.length)) {
    byFirstWord.set(phrase.words[0], [...(byFirstWord.get(phrase.words[0]) ?? []), phrase]);
  }
  return byFirstWord;
}

let phrasesByFirstWord: Map<string, Phrase[]> | undefined;

export function findSpeciesCues(document: Document): AbstractSpecies {
  phrasesByFirstWord ??= buildPhrases();
  const { text, titleLength } = document;
  const found: AbstractSpecies = {
    byTaxon: new Map(),
    clades: new Map(),
    before: new Map(),
    words: new Set(),
    benchWords: 0,
  };
  const cuesOf = (taxId: number) => {
    const cues = found.byTaxon.get(taxId) ?? new SpeciesCues();
    found.byTaxon.set(taxId, cues);
    return cues;
  };
  for (const { tokens } of sentencesOf(document)) {
    const words = tokens.map(({ folded }) => folded.toLowerCase());
    for (const word of words) found.words.add(word);
    for (let at = 0; at < words.length; at++) {
      const phrase = phrasesByFirstWord
        .get(words[at])
        ?.find((one) => one.words.every((word, n) => words[at + n] === word));
      if (!phrase) continue;
      const { start } = tokens[at];
      at += phrase.words.length - 1;
      const { end } = tokens[at];
      if (phrase.hinted) cuesOf(phrase.hinted).hints++;
      if (phrase.clade) found.clades.set(phrase.clade, (found.clades.get(phrase.clade) ?? 0) + 1);
      if (phrase.named.length === 0) continue;
      if (TOOL_AFTER.test(text.slice(end, end + 20)) || TOOL_BEFORE.test(text.slice(Math.max(0, start - 25), start))) {
        for (const taxId of phrase.named) cuesOf(taxId).asTool++;
        continue;
      }
      for (const taxId of phrase.named) {
        cuesOf(taxId).named++;
        if (start < titleLength) cuesOf(taxId).inTitle = 1;
      }
      if (cladeOf(phrase.named[0]) !== 'virus') found.first ??= phrase.named[0];
      for (const token of tokens.slice(at + 1, at + 1 + REACH_IN_TOKENS)) {
        if (/^[,;.)]$/.test(token.folded)) break;
        found.before.set(token.start, phrase.named);
      }
    }
  }
  found.benchWords = BENCH_WORDS.filter((word) => found.words.has(word)).length;
  return found;
}
