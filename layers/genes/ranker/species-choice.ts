import { sum } from 'd3-array';
import type { Resolution } from '../../document/document.ts';
import { cladeOf, HUMAN } from '../species.ts';
import type { Candidate } from './candidates.ts';
import { YEAST_PROTEIN } from './organism-features.ts';
import type { AbstractSpecies } from './species-cues.ts';
import type { Question } from './survey.ts';
import { addTo } from './totals.ts';

/** One answer to a question. */
export interface Option extends Omit<Resolution, 'confidence'> {
  geneId: string;
  /** A homology group, or else the gene's own id. */
  family: number | string;
  organism: number;
  /** False where only a homolog has the name. */
  isOwnName: boolean;
  logit: number;
  probability: number;
}

const isOtherVertebrate = (organism: number) =>
  organism !== HUMAN && (cladeOf(organism) === 'mammal' || cladeOf(organism) === 'vertebrate');

/** The corpora have too few plants and microbes to teach how far these signs can be trusted. */
const BONUS = { affix: 2, onlyOrganism: 1.5 };

/** What the plainest signs of a species add to a gene that has the name: AtMinD1, Cdc42p, or no other organism named. */
export function speciesBonus(
  { organism, own }: Candidate,
  { prefixed, text }: Question,
  { byTaxon }: AbstractSpecies,
): number {
  if (own.exact + own.trimmed === 0) return 0;
  const hasAffix = prefixed.includes(organism) || (cladeOf(organism) === 'fungus' && YEAST_PROTEIN.test(text));
  const named = [...byTaxon].filter(([taxId, cues]) => cues.named > 0 && cladeOf(taxId) !== 'virus');
  const isOnly = named.length === 1 && named[0][0] === organism && !isOtherVertebrate(organism);
  return Number(hasAffix) * BONUS.affix + Number(isOnly) * BONUS.onlyOrganism;
}

/** What each bench word costs an animal's gene against its human homolog, and the most that they cost together. */
const HUMAN_PRIOR = { each: 1, most: 3.5 };

/** Whether an animal's gene has only the abstract's general talk of that animal to speak for it. */
function isDoubted({ organism, by, isOwnName }: Option, { prefixed, preceded }: Question): boolean {
  if (by === 'gene-link' || prefixed.includes(organism) || preceded.has(organism)) return false;
  return isOtherVertebrate(organism) || (cladeOf(organism) === 'invertebrate' && !isOwnName);
}

/** Whether the abstract is plainly about an organism: it is in the title, or is named twice with no sign of people. */
function isSubject(organism: number, { byTaxon }: AbstractSpecies): boolean {
  const [cues, human] = [byTaxon.get(organism), byTaxon.get(HUMAN)];
  return cues !== undefined && (cues.inTitle > 0 || (cues.named > 1 && !human?.named && !human?.hints));
}

/**
 * Where an interaction study names mice, its curators still find the protein to be human more often than not, while
 * the ranker's other corpora take the abstract's species. This moves the odds among one family's options, best first.
 */
export function withHumanPrior(options: Option[], question: Question, species: AbstractSpecies): Option[] {
  const kept = Math.exp(-Math.min(HUMAN_PRIOR.most, HUMAN_PRIOR.each * species.benchWords));
  const weights = options.map(
    (option) => option.probability * (isDoubted(option, question) && !isSubject(option.organism, species) ? kept : 1),
  );
  const scale = sum(options, ({ probability }) => probability) / sum(weights);
  return options
    .map((option, at) => ({ ...option, probability: weights[at] * scale }))
    .sort((a, b) => b.probability - a.probability);
}

/** The paper's proposed homolog vote: names of one family agree on its species, unless a name gives its own. */
export function chooseSpecies(questions: Question[], leading: Option[][]): (Option | undefined)[] {
  const isExplicit = ({ prefixed, preceded }: Question, { organism, probability }: Option) =>
    probability > 0.5 && (prefixed.includes(organism) || (preceded.get(organism) ?? 0) > 0.5);
  const ballotOf = ({ family, organism }: Option) => `${family} ${organism}`;
  const votes = new Map<string, number>();
  leading.forEach((options, at) => {
    for (const option of options) addTo(votes, ballotOf(option), option.probability * questions[at].mentions.length);
  });
  const votesFor = (option: Option) => votes.get(ballotOf(option)) ?? 0;
  const winners = new Map<Option['family'], Option>();
  for (const option of leading.flat()) {
    const winner = winners.get(option.family);
    if (!winner || votesFor(option) > votesFor(winner)) winners.set(option.family, option);
  }
  return leading.map((options, at) => {
    const [best] = options;
    const winner = winners.get(best?.family);
    if (!winner || isExplicit(questions[at], best)) return best;
    const own = options.find(({ organism }) => organism === winner.organism);
    return own ?? { ...winner, name: best.name, probability: Math.min(best.probability, winner.probability) };
  });
}
