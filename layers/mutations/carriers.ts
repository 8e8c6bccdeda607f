import type { Document, Mutation } from '../document/document.ts';
import { isInteractionWord, isMutationWord } from './cues.ts';
import { mutationKey } from './identity.ts';
import { genesIn, type Word, type Wording, wordingsOf } from './words.ts';

const wordSet = (words: string) => new Set(words.split(' '));
/** What may stand between "p53" and "R175H". */
const AFTER_GENE = wordSet(
  'gene protein point single double triple missense germline carrying harboring harbouring bearing containing with domain : , and or MUT',
);
const OWNED_BY = wordSet('in of within into on at altering affecting targeting');
/** What ends the search from a mutation for the "of p53" that owns it. */
const ENDS_PHRASE = wordSet('to with that which by for but whereas while than ; is are was were has have had');
const LONGEST_PHRASE = 10;

export const isMutationCue = ({ key }: Word): boolean => key === 'MUT' || isMutationWord(key);

/** "p53 R175H", "p53 point mutants". */
function geneBefore(words: Word[], at: number): Word | undefined {
  for (let index = at - 1; index >= Math.max(0, at - LONGEST_PHRASE); index--) {
    const word = words[index];
    if (word.key === 'GENE') return /^(?:,|and|or)$/.test(words[index + 1].key) ? undefined : word;
    if (!AFTER_GENE.has(word.key) && !isMutationWord(word.key)) return undefined;
  }
}

/** "mutant p53", "R175H in the core domain of p53". */
function geneAfter(words: Word[], at: number): Word | undefined {
  let owned = false;
  for (let index = at + 1; index < Math.min(words.length, at + LONGEST_PHRASE); index++) {
    const word = words[index];
    const next = words[index + 1]?.key ?? '';
    if (word.key === 'GENE') {
      // In "mutations in the MDM2-binding site of p53", MDM2 only names the site.
      if (isInteractionWord(next) && /^(?:site|domain|motif|region|surface|pocket)s?$/.test(words[index + 2]?.key)) {
        index += 2;
        continue;
      }
      return owned || isMutationCue(words[index - 1]) || words[index - 1].key === 'human' ? word : undefined;
    }
    if (ENDS_PHRASE.has(word.key) || isInteractionWord(word.key)) return undefined;
    if (OWNED_BY.has(word.key)) owned = true;
    else if (
      !owned &&
      !isMutationCue(word) &&
      !/^(?:,|and|or|forms?|versions?|point|found|identified)$/.test(word.key)
    ) {
      return undefined;
    }
  }
}

/** The gene that the wording around a mutation, or a word such as "mutant", says is the mutated one. */
function statedCarrier(words: Word[], at: number): string | null | undefined {
  const adjacent = words[at - 1]?.key === 'GENE' ? words[at - 1] : undefined;
  return (adjacent ?? geneAfter(words, at) ?? geneBefore(words, at))?.geneId;
}

/** Counts votes for gene ids. */
export class Votes extends Map<string, number> {
  add(geneId: string, weight = 1): void {
    this.set(geneId, (this.get(geneId) ?? 0) + weight);
  }

  /** The candidate with more votes than any other, if there is one. */
  winner(candidates: Iterable<string> = this.keys()): string | undefined {
    let best: string | undefined;
    let most = 0;
    for (const candidate of candidates) {
      const votes = this.get(candidate) ?? 0;
      if (votes >= most) best = votes > most ? candidate : undefined;
      most = Math.max(most, votes);
    }
    return best;
  }
}

/** How often each gene is called mutated, or set against its mutants. */
export function mutatedGenes(wordings: Pick<Wording, 'words'>[]): Votes {
  const votes = new Votes();
  for (const { words } of wordings) {
    words.forEach((word, at) => {
      // Only a protein that has mutants is called wild-type.
      const wildType = words[at - 1]?.key === 'wt' || (words[at - 1]?.key === 'type' && words[at - 2]?.key === 'wild');
      const geneId = isMutationCue(word) ? statedCarrier(words, at) : wildType && word.geneId;
      if (geneId) votes.add(geneId);
    });
  }
  return votes;
}

/** A wording that states the carrier outweighs any number of mere neighbours. */
const STATED = 1000;
const NEARBY_WORDS = 40;

/** Sets each mutation's gene. All mentions of one mutation vote together, as only one of them may name the gene. */
export function assignCarriers(document: Document, mutations: Mutation[]): void {
  const wordings = wordingsOf(document, mutations);
  const mutated = mutatedGenes(wordings);
  const allGenes = genesIn(wordings.flatMap(({ words }) => words));
  const mainGene = allGenes.length === 1 ? allGenes[0] : mutated.winner();
  const votes = new Map(mutations.map((mutation) => [mutationKey(mutation), new Votes()]));

  for (const { words } of wordings) {
    words.forEach((word, at) => {
      if (!word.mutations) return;
      const stated = statedCarrier(words, at);
      const nearby = genesIn(words.slice(Math.max(0, at - NEARBY_WORDS), at + NEARBY_WORDS));
      const likely = stated ?? mutated.winner(nearby) ?? mainGene ?? (nearby.length === 1 ? nearby[0] : undefined);
      // A carrier that is named but has no id is no reason to blame another gene.
      if (stated === null || !likely) return;
      for (const mutation of word.mutations) {
        if (stated) mutation.geneId = stated;
        votes.get(mutationKey(mutation))?.add(likely, stated ? STATED : 1);
      }
    });
  }
  const winners = new Map(Array.from(votes, ([key, tally]) => [key, tally.winner()]));
  for (const mutation of mutations) mutation.geneId ??= winners.get(mutationKey(mutation)) ?? null;
}
