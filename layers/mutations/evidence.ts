import { overlaps, type Pair, type Span } from '../document/document.ts';
import { isMutationCue } from './carriers.ts';
import { isInteractionWord } from './cues.ts';
import { genesIn, type Wording } from './words.ts';

const MOST_SENTENCES = 3;
const WEIGHTS = { statesEffect: 10, partner: 2, interaction: 2, mutation: 2, phrase: 0.5 };
/** Both partners and a cue, or one partner and both cues. The best sentence is given even below this. */
const GOOD_ENOUGH = 6;

export interface SentenceFacts extends Span {
  genes: Set<string>;
  interaction: boolean;
  mutation: boolean;
}

export function factsOf({ start, end, words }: Wording): SentenceFacts {
  return {
    start,
    end,
    genes: new Set(genesIn(words)),
    interaction: words.some(({ key }) => isInteractionWord(key)),
    mutation: words.some(isMutationCue),
  };
}

/** The sentences that best support a pair, best first. `stating` are those that its effect was read from. */
export function evidenceFor(pair: Pair, sentences: SentenceFacts[], stating: number[]): Span[] {
  return sentences
    .flatMap((sentence, index) => {
      const partners = Number(sentence.genes.has(pair.geneA)) + Number(sentence.genes.has(pair.geneB));
      const rank = stating.indexOf(index);
      if (partners === 0 && rank < 0) return [];
      const score =
        WEIGHTS.statesEffect * (rank === 0 ? 2 : Number(rank > 0)) +
        WEIGHTS.partner * partners +
        WEIGHTS.interaction * Number(sentence.interaction) +
        WEIGHTS.mutation * Number(sentence.mutation) +
        WEIGHTS.phrase * Number(pair.phrases?.some((phrase) => overlaps(phrase, sentence)) ?? false);
      return { sentence, score };
    })
    .sort((a, b) => b.score - a.score)
    .filter(({ score }, rank) => rank === 0 || (rank < MOST_SENTENCES && score >= GOOD_ENOUGH))
    .map(({ sentence: { start, end } }) => ({ start, end }));
}
