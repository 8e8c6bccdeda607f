export { bootstrapInterval, type Interval } from './bootstrap.ts';
export { type Counts, macroScores, microScores, type Scores, scoresOf, sumCounts } from './metrics.ts';
export { countRelations, type GroupOf, type RelationScores, type Relations, scoreRelations } from './relations.ts';
export { scoreTriage, type TriagePrediction, type TriageScores } from './triage.ts';
