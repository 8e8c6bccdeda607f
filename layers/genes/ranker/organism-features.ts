import { mean, sum } from 'd3-array';
import { type Clade, cladeOf, HUMAN } from '../species.ts';
import { SpeciesCues } from './species-cues.ts';
import type { Question, Survey } from './survey.ts';
import { topicOf } from './topics.ts';
import { addTo } from './totals.ts';

const { log1p, max } = Math;
const NO_CUES = new SpeciesCues();
const MARKED_ORGANISMS = [HUMAN, 10090, 10116, 559292, 3702, 7227];
const MARKED_CLADES: Clade[] = ['mammal', 'vertebrate', 'bacterium', 'virus'];
export const YEAST_PROTEIN = /^[A-Z][a-z]{2}\d+p$/;
const YEAST_LIKE = /^[A-Za-z][a-z]{2}\d+p?$/;

/** How well the abstract's names, taken together, fit each organism's own list of genes. */
function nameVotes(questions: Question[]) {
  const [listed, rare, sameCase, prefixed, fit] = [1, 2, 3, 4, 5].map(() => new Map<number, number>());
  const exclusive = new Map<Clade | undefined, number>();
  for (const question of questions) {
    const matched = question.candidates.filter(({ own }) => own.exact || own.trimmed);
    const organismsOf = (some: typeof matched) => new Set(some.map(({ organism }) => organism));
    const [organisms, symbols] = [organismsOf(matched), organismsOf(matched.filter(({ own }) => own.symbol))];
    const weight = question.mentions[0].score ?? 1;
    for (const organism of organisms) {
      addTo(listed, organism, 1 / questions.length);
      addTo(rare, organism, 1 / organisms.size / questions.length);
      addTo(fit, organism, weight * (symbols.has(organism) ? 1 : 0.6));
    }
    for (const organism of organismsOf(matched.filter(({ own }) => own.symbol && own.sameCase))) {
      addTo(sameCase, organism, 1 / questions.length);
    }
    for (const organism of question.prefixed) addTo(prefixed, organism, 1);
    const clades = new Set([...organisms].map(cladeOf));
    if (clades.size === 1) addTo(exclusive, [...clades][0], weight);
  }
  return { listed, rare, sameCase, prefixed, fit, exclusive };
}

/** What the whole abstract says of each organism, worked out once for each that is asked about. */
export function organismFeatures({ species, topics, questions }: Survey): (organism: number) => number[] {
  const { listed, rare, sameCase, prefixed, fit, exclusive } = nameVotes(questions);
  const [mostListed, bestFit] = [listed, fit].map((votes) => max(0, ...votes.values()));
  const [yeastLike, yeastProteins] = [YEAST_LIKE, YEAST_PROTEIN].map(
    (shape) => mean(questions, ({ text }) => Number(shape.test(text))) ?? 0,
  );

  const describe = (organism: number) => {
    const { named, inTitle, asTool, hints } = species.byTaxon.get(organism) ?? NO_CUES;
    const clade = cladeOf(organism);
    // A virus and its host are no rivals.
    const isRival = (other?: Clade) => other !== clade && (other === 'virus') === (clade === 'virus');
    const others = [...species.byTaxon].filter(([other]) => other !== organism);
    const [kin, rivals] = [
      others.filter(([other]) => cladeOf(other) === clade),
      others.filter(([other]) => isRival(cladeOf(other))),
    ];
    const [kinNamed, rivalsNamed] = [kin, rivals].map((some) => sum(some, ([, cues]) => cues.named));
    const ofRivals = (counts: Map<Clade | undefined, number>) =>
      sum(counts, ([other, count]) => (isRival(other) ? count : 0));
    const topic = topics[topicOf(organism)] ?? 1;
    return [
      ...MARKED_ORGANISMS.map((marked) => Number(marked === organism)),
      ...MARKED_CLADES.map((marked) => Number(marked === clade)),
      Number(named > 0),
      log1p(named),
      named / (named + kinNamed + rivalsNamed || 1),
      inTitle,
      Number(species.first === organism),
      log1p(asTool),
      log1p(hints),
      log1p(kinNamed),
      log1p(rivalsNamed),
      Number([...kin, ...rivals].some(([, cues]) => cues.inTitle)),
      log1p((clade && species.clades.get(clade)) || 0),
      log1p(ofRivals(species.clades)),
      (listed.get(organism) ?? 0) - mostListed,
      log1p(bestFit - (fit.get(organism) ?? 0)),
      log1p(max(0, (fit.get(organism) ?? 0) - (fit.get(HUMAN) ?? 0))),
      log1p(exclusive.get(clade) ?? 0),
      log1p(ofRivals(exclusive)),
      rare.get(organism) ?? 0,
      sameCase.get(organism) ?? 0,
      log1p(prefixed.get(organism) ?? 0),
      clade === 'fungus' ? yeastLike : 0,
      clade === 'fungus' ? yeastProteins : 0,
      topic,
      Math.log(topic + 0.005) / 2,
    ];
  };
  const known = new Map<number, number[]>();
  return (organism) => {
    if (!known.has(organism)) known.set(organism, describe(organism));
    return known.get(organism) as number[];
  };
}
