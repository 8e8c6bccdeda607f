import { LRUCache } from 'lru-cache';
import type { Document, Mention } from '../../document/document.ts';
import { isInteractionWord, isMutationWord } from '../../mutations/cues.ts';
import type { Slot } from '../relation/bound-text.ts';

export const CUES = ['interaction', 'mutation', 'self', 'modification', 'loss', 'finding'] as const;
export type Cue = (typeof CUES)[number];

const SELF_WORD =
  /^(?:self|homo(?!log|zyg|gen)[a-z]+|(?:di|tri|tetra|hexa|oligo|multi)mer[a-z]*|auto(?:phosph|ubiq|inhib)[a-z]+|intramolecular|monomer[a-z]*)$/i;
const MODIFICATION_WORD =
  /^(?:(?:de|poly|mono)?(?:phosphoryl|ubiquitin|ubiquityl|acetyl|methyl|sumoyl)at[a-z]+|cleav[a-z]+|substrates?)$/i;
const LOSS_WORD =
  /^(?:abolish|abrogat|disrupt|impair|reduc|diminish|prevent|eliminat|weaken|fail|unable|defect|lost|loss|requir|essential|critical|necessary)/i;
const FINDING_WORD = /^(?:we|here|our|identif[a-z]+|novel)$/i;
const CUE_TESTS: Record<Cue, (word: string) => boolean> = {
  interaction: isInteractionWord,
  mutation: isMutationWord,
  self: (word) => SELF_WORD.test(word),
  modification: (word) => MODIFICATION_WORD.test(word),
  loss: (word) => LOSS_WORD.test(word),
  finding: (word) => FINDING_WORD.test(word),
};
const cuesOfWord = new LRUCache<string, Cue[]>({
  max: 30_000,
  memoMethod: (word) => CUES.filter((cue) => CUE_TESTS[cue](word)),
});

export interface SentenceProfile {
  isTitle: boolean;
  /** The slots at which each kind of cue stands. */
  cues: Record<Cue, number[]>;
  /** The slots at which each gene stands. */
  genes: Map<string, number[]>;
}

export interface GeneProfile {
  id: string;
  mentions: Mention[];
  sentences: SentenceProfile[];
}

/** Where a document's genes and cue words stand. */
export interface Profile {
  document: Document;
  slots: Slot[];
  sentences: SentenceProfile[];
  /** The most mentioned first. */
  genes: GeneProfile[];
}

export function profileOf(document: Document, slots: Slot[]): Profile {
  const mutationStarts = new Set(document.mutations.map(({ start }) => start));
  const sentences: SentenceProfile[] = [];
  const genes = new Map<string, GeneProfile>();
  slots.forEach(({ word, geneId, span }, at) => {
    if (!span) return;
    if (!slots[at - 1].span) {
      const cues = { interaction: [], mutation: [], self: [], modification: [], loss: [], finding: [] };
      sentences.push({ isTitle: span.start < document.titleLength, cues, genes: new Map() });
    }
    const sentence = sentences[sentences.length - 1];
    if (mutationStarts.has(span.start)) sentence.cues.mutation.push(at);
    else if (word) for (const cue of cuesOfWord.memo(word)) sentence.cues[cue].push(at);
    if (!geneId) return;
    const gene = genes.get(geneId) ?? { id: geneId, mentions: [], sentences: [] };
    genes.set(geneId, gene);
    gene.mentions.push(span as Mention);
    if (!sentence.genes.has(geneId)) {
      sentence.genes.set(geneId, []);
      gene.sentences.push(sentence);
    }
    sentence.genes.get(geneId)?.push(at);
  });
  return {
    document,
    slots,
    sentences,
    genes: [...genes.values()].sort((a, b) => b.mentions.length - a.mentions.length),
  };
}
