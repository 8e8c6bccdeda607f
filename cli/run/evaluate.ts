import { InputError } from '../../layers/errors.ts';
import { readHomologyGroups } from '../../layers/formats/readers/homologene.ts';
import { type Labels, readLabels } from '../../layers/formats/readers/labels.ts';
import { type RelationScores, scoreRelations, scoreTriage, type TriageScores } from '../../layers/scoring/index.ts';

const TASKS = ['relation', 'triage'] as const;

export interface EvaluateOptions {
  /** `relation` unless set. */
  task?: (typeof TASKS)[number];
  /** NCBI's homologene.data, for scores that count homologs as the same gene. */
  homologene?: string;
}

interface Coverage {
  /** The gold documents that are scored. */
  documents: number;
  /** How many of them the predictions lack. */
  missing: number;
}

export type Evaluation = Coverage &
  ({ task: 'relation'; exact: RelationScores; homologene?: RelationScores } | ({ task: 'triage' } & TriageScores));

function select<Value>(labels: Map<string, Labels>, valueFor: (labels: Labels) => Value): Map<string, Value> {
  return new Map([...labels].map(([id, found]) => [id, valueFor(found)]));
}

/** Scores a file of predictions as the BioCreative VI track does. Every score is from 0 to 1. */
export async function evaluate(
  goldPath: string,
  predictedPath: string,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const { task = 'relation', homologene } = options;
  if (!TASKS.includes(task)) throw new InputError(`The task must be ${TASKS.join(' or ')}, not "${task}".`);
  const gold = await readLabels(goldPath);
  const predicted = await readLabels(predictedPath);
  const coverage = (ids: string[]) => ({
    documents: ids.length,
    missing: ids.filter((id) => !predicted.has(id)).length,
  });

  if (task === 'triage') {
    for (const [path, labels] of [
      [goldPath, gold],
      [predictedPath, predicted],
    ] as const) {
      if (![...labels.values()].some(({ relevant }) => relevant !== undefined)) {
        throw new InputError(`${path}: no document is labelled relevant or not, so triage cannot be scored`);
      }
    }
    const scores = scoreTriage(
      select(gold, ({ relevant = false }) => relevant),
      select(predicted, ({ relevant = false, confidence }) => ({ relevant, confidence })),
    );
    return { task, ...coverage([...gold.keys()]), ...scores };
  }

  const [goldPairs, predictedPairs] = [gold, predicted].map((labels) => select(labels, ({ relations }) => relations));
  const scored = [...goldPairs].filter(([, pairs]) => pairs.length > 0).map(([id]) => id);
  if (scored.length === 0)
    throw new InputError(`${goldPath}: the file has no gene pairs. For relevance labels, use --task triage`);
  const groups = homologene === undefined ? undefined : await readHomologyGroups(homologene);
  return {
    task,
    ...coverage(scored),
    exact: scoreRelations(goldPairs, predictedPairs),
    ...(groups && { homologene: scoreRelations(goldPairs, predictedPairs, (geneId) => groups.get(geneId)) }),
  };
}
