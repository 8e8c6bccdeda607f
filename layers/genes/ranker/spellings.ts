import { fold } from '../../document/tokens.ts';
import { nameKey, nameWords } from '../names.ts';
import { SPECIES } from '../species.ts';

/**
 * How a spelling departs from the mention.
 * `trimmed`: without a species prefix, a mutation or a generic word. `part`: one of its words.
 * `initials`: its plain words cut to their first letters. `extended`: the first member of the family that it names.
 */
export type Departure = 'exact' | 'trimmed' | 'part' | 'initials' | 'extended';

export interface Spelling {
  text: string;
  key: string;
  departure: Departure;
}

const TAXA_BY_PREFIX = new Map<string, number[]>();
for (const { prefixes, taxId } of SPECIES) {
  for (const prefix of prefixes) TAXA_BY_PREFIX.set(prefix, [...(TAXA_BY_PREFIX.get(prefix) ?? []), taxId]);
}
const SPECIES_PREFIX = new RegExp(`^(${[...TAXA_BY_PREFIX.keys()].join('|')})-?(?=[A-Z][A-Za-z\\d]|p\\d\\d)`);
const SPECIES_WORDS = SPECIES.flatMap(({ words }) => words).join('|');

/** What proteins are fused to at the bench. Several are also genes' names. */
export const TAGS = 'GST|E?[GYCR]FP|MBP|HA|FLAG|Flag|His6?';

/** Each takes away something that is written around a name without being part of it. */
const TRIMS = [
  new RegExp(`^(${SPECIES_WORDS}|mammalian|wild-type|mutant|recombinant|the) `, 'i'),
  new RegExp(`^(${TAGS}|myc|Myc|phospho|pro|pre|anti|apo|holo|wt|WT|[cvp])-(?=\\w\\w)`),
  /^(p|s|c|wt|WT|Delta|si|sh|pro)(?=[A-Z][A-Za-z\d])/,
  /[- ](proteins?|genes?|mRNAs?|cDNAs?|subunits?|isoforms?|complex(es)?|family|mutants?|promoter|E?[GYCR]FP|GST|Fc)$/i,
  /(?<=\w\w)[- ]?\(?([A-Z]\d{1,4}[A-Z]|[Dd]elta[-\w]*|WT|wt|[-+]\/[-+])\)?$/,
  /(?<=\w\w) ?\([^()]*\)$/,
  /(?<=\d)p$/,
  /(?<=[A-Z\d]|[a-z]{3})s$/,
  SPECIES_PREFIX,
];
const ROMAN_ENDING = /(?<=[A-Za-z]{1})(VIII|VII|III|II|IV|VI|IX|I)(?=$|alpha|beta|gamma|delta|[a-dAB]$)/;
const ISOFORM_ENDING = /(?<=\d|[A-Z]{2})-?([a-z]|[LS]|alpha|beta|gamma|delta)$|(?<=\d)-\d+$|(?<=\d)[A-Z]{1,3}$/;
const SYMBOL_LIKE = /[A-Za-z].*[A-Z\d]|\d.*[A-Za-z]|^[A-Z][a-z]{2,}$/;
const FIRST_MEMBERS = ['1', 'a', '2', 'b', 'a1'];
const MOST_PARTS = 8;

/** The organisms that a name's prefix points to, as "At" does in AtMYB2. */
export function prefixedTaxa(name: string): number[] {
  const prefix = SPECIES_PREFIX.exec(name)?.[1];
  // A capital in a run of capitals, as in DNMT1 or ATM, is no sign of anything.
  return prefix && !/^[A-Z]{3}/.test(name) ? (TAXA_BY_PREFIX.get(prefix) ?? []) : [];
}

/** The name after each trim that applies, alone and after the earlier ones. */
function trimmedForms(name: string): string[] {
  const forms: string[] = [];
  let rest = name;
  for (const trim of TRIMS) {
    const alone = name.replace(trim, '');
    rest = rest === name ? alone : rest.replace(trim, '');
    forms.push(alone, rest);
  }
  return [...new Set(forms)].filter((form) => form !== name);
}

function partsOf(name: string): string[] {
  const words = name.split(/[\s/(),:;]+/).slice(0, MOST_PARTS);
  const pieces = words.flatMap((word) => word.split(/-(?=[A-Za-z]{3}|p\d)|(?<=^p\d{2,3})(?=[A-Za-z]{3})/));
  const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
  const parts = [...words, ...pieces, ...(words.length > 2 ? pairs : [])].filter((part) => SYMBOL_LIKE.test(part));
  return [...parts, ...parts.map((part) => part.replace(/(?<=\d)p$/, '').replace(SPECIES_PREFIX, ''))];
}

/** "EGF receptor" gives EGFR, and "beta-Pix" Pix beta. */
function shortenedForms(name: string): string[] {
  const words = name.split(/[\s-]+/);
  if (words.length < 2) return [];
  const initial = (word: string) => (/^[A-Z]?[a-z]{4,}$/.test(word) ? nameWords(word)[0][0] : word);
  const rotated = [...words.slice(1), words[0]];
  return [words.map(initial), [...words.slice(0, -1), initial(words[words.length - 1])], rotated].map((form) =>
    form.join(' '),
  );
}

const withNumerals = (text: string) => [text, text.replace(ROMAN_ENDING, '-$1-'), text.replace(/[- ](?=[IV]+$)/, '')];

/** The keys under which a mention's gene may be listed, each once and the closest first. */
export class Spellings {
  readonly all: Spelling[] = [];
  readonly #name: string;
  /** The name after every trim. */
  readonly bare: string;

  /** Starts with the exact and the trimmed ones. */
  constructor(mention: string) {
    this.#name = fold(mention).replace(/\s+/g, ' ');
    const trimmed = trimmedForms(this.#name);
    this.bare = trimmed.at(-1) ?? this.#name;
    this.#add('exact', withNumerals(this.#name), 1);
    this.#add('trimmed', trimmed.flatMap(withNumerals));
  }

  /** Adds the looser ones, and returns them. */
  loosen(): Spelling[] {
    const [name, bare, count] = [this.#name, this.bare, this.all.length];
    this.#add(
      'part',
      [...partsOf(name), bare.replace(ISOFORM_ENDING, ''), bare.replace(/(?<=[A-Za-z]{3})-?1$/, '')],
      3,
    );
    this.#add('initials', shortenedForms(bare));
    const stems = bare.length > 1 ? [...new Set([name, bare])].filter((stem) => stem.split(' ').length < 4) : [];
    this.#add(
      'extended',
      stems.flatMap((stem) => FIRST_MEMBERS.map((member) => `${stem}-${member}`)),
    );
    return this.all.slice(count);
  }

  #add(departure: Departure, texts: string[], shortest = 2): void {
    for (const text of new Set(texts)) {
      const key = nameKey(text);
      if (key.length >= shortest && !this.all.some((known) => known.key === key))
        this.all.push({ text, key, departure });
    }
  }
}
