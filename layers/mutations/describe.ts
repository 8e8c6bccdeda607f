import { type Document, type Mutation, overlaps, type Pair } from '../document/document.ts';
import { type AttributedClaim, attribute } from './attribution.ts';
import { mutatedGenes, type Votes } from './carriers.ts';
import { findClaims } from './claims.ts';
import { EFFECTS } from './effects.ts';
import { evidenceFor, factsOf, type SentenceFacts } from './evidence.ts';
import { distinctMutations } from './identity.ts';
import { wordingsOf } from './words.ts';

interface Reading {
  document: Document;
  onlyPair: boolean;
  sentences: SentenceFacts[];
  claims: AttributedClaim[];
  mutated: Votes;
}

/** How surely a claim is about this pair: 0 not at all, 1 by way of the sentence before, 2 one partner named, 3 both. */
function closeness(claim: AttributedClaim, { geneA, geneB }: Pair, { sentences, mutated, onlyPair }: Reading): number {
  const inPair = (geneId: string) => geneId === geneA || geneId === geneB;
  const { carriers, partners, genes, kind } = claim;
  if (carriers.length > 0 && !carriers.some(inPair)) return 0;
  if (geneA === geneB) {
    if (kind === 'binding' || (kind === 'multimer' && !partners.every(inPair))) return 0;
    return genes.includes(geneA) ? 3 : Number(genes.length === 0) * 2;
  }
  if (kind === 'self') return 0;
  const named = partners.filter(inPair);
  if (named.length === 2) return 3;
  if (named.length === 1) {
    const other = named[0] === geneA ? geneB : geneA;
    // "Its binding to X" needs the other partner to be the mutated one; "binding of X" alone leaves the partner open.
    const namesOnlyCarrier = carriers.length === 1 && carriers[0] === named[0];
    if (namesOnlyCarrier) return partners.length === 1 && kind === 'binding' && genes.includes(other) ? 2 : 0;
    if (genes.includes(other)) return 3;
    return carriers.includes(other) || mutated.has(other) || genes.length === 1 ? 2 : 0;
  }
  if (claim.namesPartner || kind === 'multimer') return 0;
  if (genes.includes(geneA) && genes.includes(geneB)) return 2;
  const context = [sentences[claim.sentence], sentences[claim.sentence - 1]];
  const inContext = (geneId: string) => context.some((sentence) => sentence?.genes.has(geneId));
  return Number(genes.every(inPair) && ((inContext(geneA) && inContext(geneB)) || onlyPair));
}

const DIRECTIONS = { disrupting: -1, decreasing: -1, 'no effect': 0, increasing: 1, causing: 1 };

/** The claims that give the pair its effect, surest first. None where equally sure claims point opposite ways. */
function decidingClaims(fitting: { claim: AttributedClaim; fit: number }[]): AttributedClaim[] {
  const surest = Math.max(...fitting.map(({ fit }) => fit));
  // A mutation with no effect is usually the control beside one that has an effect.
  const changed = fitting.some(({ claim, fit }) => fit === surest && claim.effect !== 'no effect');
  const ranked = fitting.filter(({ claim }) => !changed || claim.effect !== 'no effect').sort((a, b) => b.fit - a.fit);
  const [best] = ranked;
  const opposed = ranked.some(
    ({ claim, fit }) => fit === best.fit && DIRECTIONS[claim.effect] !== DIRECTIONS[best.claim.effect],
  );
  return opposed ? [] : ranked.map(({ claim }) => claim).filter(({ effect }) => effect === best.claim.effect);
}

/** How many times more often than its partner a gene must be called mutated, where no deciding claim says. */
const CLEAR_LEAD = 3;

function mutatedPartner(
  { geneA, geneB }: Pair,
  deciding: AttributedClaim[],
  { mutated, document }: Reading,
): string | null {
  if (geneA === geneB) return geneA;
  for (const { carriers } of deciding) {
    const own = carriers.filter((geneId) => geneId === geneA || geneId === geneB);
    if (own.length === 1) return own[0];
  }
  // What loses its "binding to X" is X's partner.
  const target = deciding.find((claim) => claim.target === geneA || claim.target === geneB)?.target;
  if (target && deciding.every(({ carriers }) => carriers.length === 0)) return target === geneA ? geneB : geneA;
  const [a, b] = [geneA, geneB].map(
    (geneId) => mutated.get(geneId) ?? Number(document.mutations.some((mutation) => mutation.geneId === geneId)),
  );
  if (a > 0 && a >= CLEAR_LEAD * b) return geneA;
  return b > 0 && b >= CLEAR_LEAD * a ? geneB : null;
}

/** The mutations that the effect is stated for, or all of the partner's where none is stated. One mention of each. */
function mutationsOf(geneId: string | null, deciding: AttributedClaim[], { document, sentences }: Reading): Mutation[] {
  const isOwn = (mutation: Mutation) => geneId !== null && mutation.geneId === geneId;
  const own = document.mutations.filter(isOwn);
  const named = deciding.flatMap((claim) => claim.mutations).filter(isOwn);
  if (named.length > 0) return distinctMutations(named);
  const all = distinctMutations(own);
  if (deciding.length === 0 || all.length === 1) return all;
  // "These mutants" are the ones last named, but "two of the mutants" could be any.
  const referring = deciding.find((claim) => claim.refersBack);
  const last = referring && own.findLast(({ start }) => start < sentences[referring.sentence].end);
  const sentence = last && sentences.find((each) => overlaps(each, last));
  return sentence ? distinctMutations(own.filter((mutation) => overlaps(mutation, sentence))) : [];
}

function describePair(pair: Pair, reading: Reading): Pair {
  const fitting = reading.claims
    .map((claim) => ({ claim, fit: closeness(claim, pair, reading) }))
    .filter(({ fit }) => fit > 0);
  const deciding = decidingClaims(fitting);
  const mutatedGene = mutatedPartner(pair, deciding, reading);
  // A sentence that names the mutation tells a curator more than one that does not.
  const stating = (deciding.length > 0 ? deciding : fitting.map(({ claim }) => claim))
    .toSorted((a, b) => Math.sign(b.mutations.length) - Math.sign(a.mutations.length))
    .map(({ sentence }) => sentence);
  return {
    ...pair,
    evidence: evidenceFor(pair, reading.sentences, [...new Set(stating)]),
    mutatedGene,
    mutations: mutationsOf(mutatedGene, deciding, reading),
    effect: EFFECTS[deciding[0]?.effect ?? 'unstated'],
  };
}

/** The document's pairs, each with its evidence sentences, its mutated partner, that partner's mutations and the effect. */
export function describePairs(document: Document, pairs = document.pairs): Pair[] {
  if (pairs.length === 0) return [];
  const wordings = wordingsOf(document, document.mutations);
  const reading: Reading = {
    document,
    onlyPair: pairs.length === 1,
    sentences: wordings.map(factsOf),
    claims: findClaims(wordings).map(attribute),
    mutated: mutatedGenes(wordings),
  };
  return pairs.map((pair) => describePair(pair, reading));
}
