import { fold } from '../../document/tokens.ts';
import type { GeneIndex, IndexedName } from '../gene-index.ts';
import { NAME_KIND, nameWords, termsOf } from '../names.ts';
import { similarNames } from '../similar-names.ts';
import { HUMAN } from '../species.ts';
import { type Departure, type Spelling, Spellings } from './spellings.ts';

/** The ways in which a mention matches a gene's names, each from 0 to 1. */
export class Evidence {
  symbol = 0;
  synonym = 0;
  description = 0;
  lexicon = 0;
  sameLetters = 0;
  sameCase = 0;
  exact = 0;
  trimmed = 0;
  part = 0;
  initials = 0;
  extended = 0;
  similarity = 0;
  covers = 0;
  covered = 0;
  /** One figure for the best match, to prune by. */
  quality = 0;
  /** The name that gave the best match. */
  name = '';

  /** `row` is the gene's, or a member's of the family. */
  constructor(readonly row: number) {}
}

/** All that the index says about one text. It holds nothing of any abstract, so it can be cached. */
export interface NameEvidence {
  spellings: Spelling[];
  terms: string[];
  byRow: Map<number, Evidence>;
  /** The best over each family's members, so that a gene can go by its homologs' names. */
  byFamily: Map<number, Evidence>;
}

export const NO_EVIDENCE = new Evidence(-1);

const QUALITY: Record<Departure, number> = { exact: 1, trimmed: 0.9, part: 0.65, extended: 0.65, initials: 0.6 };
const CLOSENESS = { leastCover: 0.45, margin: 0.2 };
const MOST_SIMILAR = { human: 6, other: 2 };
/** A loose spelling that is listed more often than this, as "p" or "kinase 1" is, points to no gene. */
const MOST_LOOSE_MATCHES = 25;
/** Past this, a text is no gene's name, and only costs time. */
const LONGEST_NAME = 150;

const NUMBERED = /^\S+\d\S*$/;

const lettersOf = (text: string) => fold(text).replace(/[^A-Za-z\d]/g, '');

function noteBest(evidence: Evidence, quality: number, name: string): void {
  if (quality <= evidence.quality) return;
  evidence.quality = quality;
  evidence.name = name;
}

function noteLetters(evidence: Evidence, written: string, listed: string): void {
  if (written === listed) evidence.sameCase = 1;
  if (written.toLowerCase() === listed.toLowerCase()) evidence.sameLetters = 1;
}

function noteSpelling(evidence: Evidence, departure: Departure, name: IndexedName, written: string): void {
  evidence[departure] = 1;
  // Spellings come closest first, and the kind of name is told for the closest that matched.
  if (QUALITY[departure] < evidence.quality - 0.05) return;
  if (name.kinds & NAME_KIND.symbol) evidence.symbol = 1;
  if (name.kinds & NAME_KIND.synonym) evidence.synonym = 1;
  if (name.kinds & (NAME_KIND.description | NAME_KIND.designation)) evidence.description = 1;
  if (name.kinds & NAME_KIND.lexicon) evidence.lexicon = 1;
  if (evidence.sameCase === 0) noteLetters(evidence, lettersOf(written), lettersOf(name.text));
  noteBest(evidence, QUALITY[departure] + (name.kinds & NAME_KIND.symbol ? 0.04 : 0), name.text);
}

/** The closest names of each organism, so that no organism crowds out the one that the abstract is about. */
function closestNames(index: GeneIndex, terms: string[]) {
  const { nameGenes, taxa } = index.tables;
  const kept = new Map<number, Set<number>>();
  return similarNames(index.tables, terms, CLOSENESS).filter(({ place }) => {
    const row = nameGenes[place];
    const rows = kept.get(taxa[row]) ?? new Set();
    if (rows.has(row) || rows.size >= (taxa[row] === HUMAN ? MOST_SIMILAR.human : MOST_SIMILAR.other)) return false;
    kept.set(taxa[row], rows.add(row));
    return true;
  });
}

/** A human gene's symbol, or a numbered symbol of any gene's, needs no looser spelling. */
function isSymbol({ byRow }: NameEvidence, text: string, { tables }: GeneIndex): boolean {
  const isNumbered = NUMBERED.test(text);
  return [...byRow].some(([row, { exact, symbol }]) => symbol && (isNumbered || (exact && tables.taxa[row] === HUMAN)));
}

/** Any name that is listed for a human gene, or a numbered one listed for any, needs no approximate search. */
function isListed({ byRow }: NameEvidence, text: string, { tables }: GeneIndex): boolean {
  const isNumbered = NUMBERED.test(text);
  return [...byRow].some(([row, { exact, trimmed }]) =>
    isNumbered ? exact || trimmed : exact && tables.taxa[row] === HUMAN,
  );
}

/** Looks ever further from the text as written, until it has a good match. */
export function findNameEvidence(index: GeneIndex, text: string): NameEvidence {
  const spellings = new Spellings(text.length > LONGEST_NAME ? '' : text);
  const terms = termsOf(nameWords(spellings.all[0]?.text ?? ''));
  const found: NameEvidence = { spellings: spellings.all, terms, byRow: new Map(), byFamily: new Map() };
  const evidenceFor = (row: number): Evidence[] => {
    const family = index.familyOf(row);
    const own = found.byRow.get(row) ?? new Evidence(row);
    const shared = found.byFamily.get(family) ?? new Evidence(row);
    found.byRow.set(row, own);
    found.byFamily.set(family, shared);
    return [own, shared];
  };

  const lookUp = ({ text, key, departure }: Spelling, most?: number) => {
    for (const name of index.namesWithKey(key, most)) {
      for (const evidence of evidenceFor(name.row)) noteSpelling(evidence, departure, name, text);
    }
  };

  for (const spelling of spellings.all) lookUp(spelling);
  if (isSymbol(found, text, index)) return found;
  for (const spelling of spellings.loosen()) lookUp(spelling, MOST_LOOSE_MATCHES);
  if (isListed(found, text, index)) return found;
  const bareTerms = termsOf(nameWords(spellings.bare));
  for (const query of bareTerms.join() === terms.join() ? [terms] : [terms, bareTerms]) {
    for (const { place, covers, covered, similarity } of closestNames(index, query)) {
      const { row, text } = index.nameAt(place);
      for (const evidence of evidenceFor(row)) {
        if (similarity > evidence.similarity) Object.assign(evidence, { similarity, covers, covered });
        noteBest(evidence, 0.85 * similarity, text);
      }
    }
  }
  return found;
}
