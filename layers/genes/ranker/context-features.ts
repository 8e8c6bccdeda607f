import { sum } from 'd3-array';
import { choiceProbabilities } from '../../models/choice-model.ts';
import { type Clade, cladeOf } from '../species.ts';
import type { Candidate } from './candidates.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import type { Question, Survey } from './survey.ts';
import { addTo, leaderOf } from './totals.ts';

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
const SURE_PROBABILITY = 0.9;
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

  /** Whether the family is in doubt. Only then are the costly features worked out. */
  get isContested(): boolean {
    return Math.max(0, ...this.families.values()) < SURE_PROBABILITY;
  }
}

/** For each of the index's papers, the one leading family that it is about, or SEVERAL. Left all zero between calls. */
let marks = new Int32Array(0);

function mark(papers: Uint32Array, family: number): void {
  for (let at = 0; at < papers.length; at++) marks[papers[at]] = family && marks[papers[at]] ? SEVERAL : family;
}

/** For each question and family, the papers that it shares with other names' leading families. Linear in the papers. */
function countCocitations({ ownPaper }: Survey, votes: Votes[], { index }: GeneKnowledge): Map<number, number>[] {
  if (marks.length < index.tables.papers.length) marks = new Int32Array(index.tables.papers.length);
  const leaders = votes.map(({ families }) => leaderOf(families, LEAST_LEADING_PROBABILITY));
  const leading = [...new Set(leaders)].flatMap((family) => family ?? []);
  for (const family of leading) mark(index.papersOf(family), family);
  if (ownPaper >= 0) marks[ownPaper] = 0;
  const counts = votes.map(({ families, isContested }, at) => {
    const shared = new Map<number, number>();
    const rival = leaders[at] ?? 0;
    for (const family of isContested ? families.keys() : []) {
      const papers = index.papersOf(family);
      let count = 0;
      for (let place = 0; place < papers.length; place++) {
        const other = marks[papers[place]];
        if (other !== 0 && other !== family && other !== rival) count++;
      }
      shared.set(family, count);
    }
    return shared;
  });
  for (const family of leading) mark(index.papersOf(family), 0);
  return counts;
}

/** How well the words of a family's names cover the mention's own, and how many of the rest are in the abstract. */
function wordFeatures(row: number, { evidence: { terms } }: Question, words: Set<string>, knowledge: GeneKnowledge) {
  const vocabulary = knowledge.vocabularyOf(row);
  const unknown = terms.filter((term) => !vocabulary.includes(term));
  const weights = vocabulary
    .filter((term) => term.length > 3 && (words.has(term) || words.has(`${term}s`)) && !terms.includes(term))
    .map((term) => knowledge.weightOf(term));
  return [
    unknown.length / (terms.length || 1),
    Number(unknown.some((term) => term.length === 1 || /^\d/.test(term))),
    log1p(sum(weights)),
    Math.max(0, ...weights) / 10,
  ];
}

/** Stands in for the costly features. The first says that they were not worked out. */
const UNCONTESTED = [1, 0, 0, 0, 0, 0, 0];

/** For each question, a row of features for each finalist: its first round's, and those of its context. */
export function contextFeatures(survey: Survey, finalists: Finalist[][], knowledge: GeneKnowledge): number[][][] {
  const votes = finalists.map((some) => new Votes(some));
  const all = new Votes(finalists.flat());
  const cocitations = countCocitations(survey, votes, knowledge);
  return survey.questions.map((question, at) => {
    const own = votes[at];
    const fromOthers = (pick: (votes: Votes) => number | undefined) => Math.max(0, (pick(all) ?? 0) - (pick(own) ?? 0));
    const contestFeatures = ({ row, human, family, papers }: Candidate) => {
      const cocited = cocitations[at].get(family) ?? 0;
      const words = wordFeatures(human ?? row, question, survey.species.words, knowledge);
      return [0, log1p(cocited), Math.sqrt(cocited / (papers + 5)), ...words];
    };
    const others = all.total - own.total;
    const unlinked = choiceProbabilities(finalists[at].map(({ logit }) => logit));
    return finalists[at].map(({ candidate, features, logit }, place) => {
      const { row, family, organism } = candidate;
      const context = [
        logit / 4,
        unlinked[place],
        log1p(others),
        fromOthers(({ organisms }) => organisms.get(organism)) / (others + 0.5),
        fromOthers(({ clades }) => clades.get(cladeOf(organism))) / (others + 0.5),
        Math.min(
          1,
          fromOthers(({ families }) => families.get(family)),
        ),
        Math.min(
          1,
          fromOthers(({ rows }) => rows.get(row)),
        ),
      ];
      return features.concat(context, own.isContested ? contestFeatures(candidate) : UNCONTESTED);
    });
  });
}
