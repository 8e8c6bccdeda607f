import { type ChoiceModel, choiceLogit, choiceProbabilities } from '../../models/choice-model.ts';
import type { Candidate } from './candidates.ts';
import type { Finalist } from './context-features.ts';
import type { Survey } from './survey.ts';

const MOST_FINALISTS = 6;
const LEAST_PROBABILITY = 0.005;

/** Scores every candidate by its name and species, and keeps each question's best. `bonusOf` is what links add. */
export function firstRound(
  { questions }: Survey,
  features: number[][][],
  model: ChoiceModel,
  bonusOf: (candidate: Candidate) => number = () => 0,
): Finalist[][] {
  return questions.map(({ candidates }, at) => {
    const logits = features[at].map((row) => choiceLogit(model, row));
    const probabilities = choiceProbabilities(logits.map((logit, place) => logit + bonusOf(candidates[place])));
    return candidates
      .map((candidate, place) => ({
        candidate,
        features: features[at][place],
        logit: logits[place],
        probability: probabilities[place],
      }))
      .sort((a, b) => b.probability - a.probability)
      .filter(
        ({ candidate, probability }, place) =>
          bonusOf(candidate) > 0 || place === 0 || (place < MOST_FINALISTS && probability >= LEAST_PROBABILITY),
      );
  });
}
