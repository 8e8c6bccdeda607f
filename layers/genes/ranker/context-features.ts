import { choiceProbabilities } from '../../models/choice-model.ts';
import type { Clade } from '../species.ts';
import type { Candidate, Question, Survey } from './candidates.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import { addTo, cladeOf } from './name-features.ts';

// The second round's features: how a candidate sits with the abstract's words and with the other names' likely genes.

/** A candidate that is still in the running after the first round. */
export interface Finalist {
  candidate: Candidate;
  features: number[];
  logit: number;
  /** In the first round, links counted. */
  probability: number;
}

const { log1p } = Math;
const LEAST_LEADING_PROBABILITY = 0.3;
const SEVERAL = -1;

/** The first round's probabilities, summed by family, gene, organism and clade. */
class Votes {
  readonly families = new Map<number, number>();
  readonly rows = new Map<number, number>();
  readonly organisms = new Map<number, number>();
  readonly clades = new Map<Clade | undefined, number>();
  total = 0;

  constructor(finalists: Finalist[]) {
    for (const { candidate, probability } of finalists) {
      addTo(this.families, candidate.family, probability);
      addTo(this.rows, candidate.row, probability);
      addTo(this.organisms, candidate.organism, probability);
      addTo(this.clades, cladeOf(candidate.organism), probability);
      this.total += probability;
    }
  }

  get leader(): number | undefined {
    const [family, probability] = [...this.families].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
    return probability >= LEAST_LEADING_PROBABILITY ? family : undefined;
  }
}

/** For each of the index's papers, the one leading family that it is about, or SEVERAL. Left all zero between calls. */
let marks = new Int32Array(0);

/** For each question and family, the papers that it shares with other names' leading families. Linear in the papers. */
function countCocitations({ ownPaper }: Survey, votes: Votes[], { index }: GeneKnowledge): Map<number, number>[] {
  if (marks.length < index.tables.papers.length) marks = new Int32Array(index.tables.papers.length);
  const leaders = votes.map(({ leader }) => leader);
  const leading = [...new Set(leaders)].flatMap((family) => family ?? []);
  for (const family of leading) {
    for (const paper of index.papersOf(family)) marks[paper] = marks[paper] ? SEVERAL : family;
  }
  if (ownPaper >= 0) marks[ownPaper] = 0;
  const counts = votes.map(({ families }, at) => {
    const shared = new Map<number, number>();
    const rival = leaders[at] ?? 0;
    for (const family of families.keys()) {
      const papers = index.papersOf(family);
      let count = 0;
      for (let place = 0; place < papers.length; place++) {
        const mark = marks[papers[place]];
        if (mark !== 0 && mark !== family && mark !== rival) count++;
      }
      shared.set(family, count);
    }
    return shared;
  });
  for (const family of leading) for (const paper of index.papersOf(family)) marks[paper] = 0;
  return counts;
}

function wordFeatures({ row }: Candidate, question: Question, words: Set<string>, knowledge: GeneKnowledge): number[] {
  const vocabularies = knowledge.withHumanHomolog(row).map((one) => knowledge.vocabularyOf(one));
  const { terms } = question.evidence;
  const isKnown = (term: string) => vocabularies.some((vocabulary) => vocabulary.terms.has(term));
  const unknown = terms.filter((term) => !isKnown(term));
  let [support, strongest, fullest] = [0, 0, 0];
  for (const { topics, names } of vocabularies) {
    const inText = topics.filter(([term]) => (words.has(term) || words.has(`${term}s`)) && !terms.includes(term));
    support = Math.max(
      support,
      inText.reduce((sum, [, weight]) => sum + weight, 0),
    );
    for (const [, weight] of inText) strongest = Math.max(strongest, weight);
    for (const name of names) {
      if (name.terms.length > 1 && name.key !== question.key && name.terms.every((term) => words.has(term)))
        fullest = 1;
    }
  }
  return [
    unknown.length / (terms.length || 1),
    Number(unknown.some((term) => term.length === 1 || /^\d/.test(term))),
    log1p(support),
    strongest / 10,
    fullest,
  ];
}

/** For each question, a row of features for each finalist: its first round's, and those of its context. */
export function contextFeatures(survey: Survey, finalists: Finalist[][], knowledge: GeneKnowledge): number[][][] {
  const votes = finalists.map((some) => new Votes(some));
  const all = new Votes(finalists.flat());
  const cocitations = countCocitations(survey, votes, knowledge);
  return survey.questions.map((question, at) => {
    const own = votes[at];
    const fromOthers = <Key>(pick: (votes: Votes) => Map<Key, number>, key: Key) =>
      Math.max(0, (pick(all).get(key) ?? 0) - (pick(own).get(key) ?? 0));
    const others = all.total - own.total;
    const unlinked = choiceProbabilities(finalists[at].map(({ logit }) => logit));
    return finalists[at].map(({ candidate, features, logit }, place) => {
      const { row, family, organism, papers } = candidate;
      const cocited = cocitations[at].get(family) ?? 0;
      return features.concat(
        [
          logit / 4,
          unlinked[place],
          log1p(others),
          fromOthers(({ organisms }) => organisms, organism) / (others + 0.5),
          fromOthers(({ clades }) => clades, cladeOf(organism)) / (others + 0.5),
          Math.min(
            1,
            fromOthers(({ families }) => families, family),
          ),
          Math.min(
            1,
            fromOthers(({ rows }) => rows, row),
          ),
          log1p(cocited),
          Math.sqrt(cocited / (papers + 5)),
        ],
        wordFeatures(candidate, question, survey.species.words, knowledge),
      );
    });
  });
}
