import { fold } from '../../document/tokens.ts';
import type { GeneIndex, IndexedName } from '../gene-index.ts';
import { NAME_KIND, nameWords, termsOf } from '../names.ts';
import { similarNames } from '../similar-names.ts';
import { HUMAN } from '../species.ts';
import { type Departure, type Spelling, spellingsOf } from './spellings.ts';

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
}

/** All that the index says about one text. It holds nothing of any abstract, so it can be cached. */
export interface NameEvidence {
  spellings: Spelling[];
  terms: string[];
  byRow: Map<number, Evidence>;
  /** The best over each family's members, so that a gene can go by its homologs' names. */
  byFamily: Map<number, Evidence & { row: number }>;
}

export const NO_EVIDENCE = new Evidence();

const QUALITY: Record<Departure, number> = { exact: 1, trimmed: 0.9, part: 0.65, extended: 0.65, initials: 0.6 };
const LEAST_COVER = 0.4;
const LEAST_SIMILARITY = 0.4;
const MOST_SIMILAR = { human: 10, other: 4 };
/** Past this, a text is no gene's name, and only costs time. */
const LONGEST_NAME = 150;

const lettersOf = (text: string) => fold(text).replace(/[^A-Za-z\d]/g, '');

function noteBest(evidence: Evidence, quality: number, name: string): void {
  if (quality <= evidence.quality) return;
  evidence.quality = quality;
  evidence.name = name;
}

function noteSpelling(evidence: Evidence, { departure, text }: Spelling, name: IndexedName): void {
  evidence[departure] = 1;
  // Spellings come closest first, and the kind of name is told for the closest that matched.
  if (QUALITY[departure] < evidence.quality - 0.05) return;
  if (name.kinds & NAME_KIND.symbol) evidence.symbol = 1;
  if (name.kinds & NAME_KIND.synonym) evidence.synonym = 1;
  if (name.kinds & (NAME_KIND.description | NAME_KIND.designation)) evidence.description = 1;
  if (name.kinds & NAME_KIND.lexicon) evidence.lexicon = 1;
  const [written, listed] = [lettersOf(text), lettersOf(name.text)];
  if (written === listed) evidence.sameCase = 1;
  if (written.toLowerCase() === listed.toLowerCase()) evidence.sameLetters = 1;
  noteBest(evidence, QUALITY[departure] + (name.kinds & NAME_KIND.symbol ? 0.04 : 0), name.text);
}

/** The closest names of each organism, so that no organism crowds out the one that the abstract is about. */
function closestNames(index: GeneIndex, terms: string[]) {
  const { nameGenes, taxa } = index.tables;
  const scored = similarNames(index.tables, terms, LEAST_COVER)
    .map(({ place, covers, covered }) => ({ place, covers, covered, similarity: (2 * covers + covered) / 3 }))
    .filter(({ similarity }) => similarity >= LEAST_SIMILARITY)
    .sort((a, b) => b.similarity - a.similarity || a.place - b.place);
  const kept = new Map<number, Set<number>>();
  return scored.filter(({ place }) => {
    const row = nameGenes[place];
    const rows = kept.get(taxa[row]) ?? new Set();
    if (rows.has(row) || rows.size >= (taxa[row] === HUMAN ? MOST_SIMILAR.human : MOST_SIMILAR.other)) return false;
    kept.set(taxa[row], rows.add(row));
    return true;
  });
}

/** A name that is listed for a human gene, or a numbered symbol listed for any, needs no search for looser matches. */
function isSettled({ byRow }: NameEvidence, text: string, index: GeneIndex): boolean {
  const isNumbered = /^\S+\d\S*$/.test(text);
  for (const [row, { exact, trimmed }] of byRow) {
    if (isNumbered ? exact + trimmed > 0 : exact > 0 && index.tables.taxa[row] === HUMAN) return true;
  }
  return false;
}

export function findNameEvidence(index: GeneIndex, text: string): NameEvidence {
  const spellings = text.length > LONGEST_NAME ? [] : spellingsOf(text);
  const bare = spellings.findLast(({ departure }) => departure === 'trimmed')?.text;
  const terms = termsOf(nameWords(spellings[0]?.text ?? ''));
  const found: NameEvidence = { spellings, terms, byRow: new Map(), byFamily: new Map() };
  const evidenceFor = (row: number): Evidence[] => {
    const family = index.familyOf(row);
    const own = found.byRow.get(row) ?? new Evidence();
    const shared = found.byFamily.get(family) ?? Object.assign(new Evidence(), { row });
    found.byRow.set(row, own);
    found.byFamily.set(family, shared);
    return [own, shared];
  };

  for (const spelling of spellings) {
    for (const name of index.namesWithKey(spelling.key)) {
      for (const evidence of evidenceFor(name.row)) noteSpelling(evidence, spelling, name);
    }
  }
  if (isSettled(found, text, index)) return found;
  const bareTerms = bare ? termsOf(nameWords(bare)) : terms;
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
