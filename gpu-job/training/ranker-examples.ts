import { type Document, overlaps } from '../../layers/document/document.ts';
import type { Annotation } from '../../layers/formats/readers/annotated.ts';
import type { GeneIndex } from '../../layers/genes/gene-index.ts';
import type { Candidate } from '../../layers/genes/ranker/candidates.ts';
import type { Question } from '../../layers/genes/ranker/survey.ts';
import { type CorpusName, loadCorpus } from './corpora.ts';
import type { TrainingJob } from './members.ts';
import { taggedOutOfFold } from './out-of-fold.ts';

/** An abstract with the tagger's out-of-fold mentions, and its curators' genes. */
export interface RankerExample {
  documentId: string;
  document: Document;
  genes: Annotation[];
  /** Whether every gene is marked, so that an unmarked name is known to be none. */
  isComplete: boolean;
  weight: number;
}

/** An abstract in several corpora is taken from the first. The track's count most, being the ones that ppim is for. */
const CORPORA: { name: CorpusName; isComplete: boolean; weight: number }[] = [
  { name: 'relations', isComplete: false, weight: 2 },
  { name: 'nlmGene', isComplete: true, weight: 1 },
  { name: 'biored', isComplete: true, weight: 1 },
  { name: 'gnormplus', isComplete: true, weight: 1 },
  { name: 'tmvar3', isComplete: true, weight: 1 },
];

export const isGeneOrFamily = ({ type }: Annotation) => /^(Gene|FamilyName)/.test(type);

export async function loadRankerCorpora(dataDirectory: string): Promise<RankerExample[]> {
  const examples = new Map<string, RankerExample>();
  for (const { name, isComplete, weight } of CORPORA) {
    for (const { document, annotations } of await loadCorpus(dataDirectory, name)) {
      const genes = annotations.filter(isGeneOrFamily);
      if (!examples.has(document.id))
        examples.set(document.id, { documentId: document.id, document, genes, isComplete, weight });
    }
  }
  return [...examples.values()];
}

export async function loadRankerExamples(job: TrainingJob): Promise<RankerExample[]> {
  const untagged = await loadRankerCorpora(job.dataDirectory);
  const tagged = await taggedOutOfFold(
    untagged.map(({ document }) => document),
    job.weightsDirectory,
  );
  return untagged.map((example, at) => ({ ...example, document: tagged[at] }));
}

/** Says which candidates are right for a name, or is undefined where the corpus does not tell. */
export function judgeOf(question: Question, { genes, isComplete }: RankerExample, index: GeneIndex) {
  const marked = genes.filter((gene) => question.mentions.some((mention) => overlaps(mention, gene)));
  const rows = marked.flatMap(({ ids }) => ids.map((id) => index.rowOf(id)));
  // Some corpora give no id to a family, though the track would.
  if (rows.length === 0 && (marked.length > 0 || !isComplete)) return undefined;
  const families = rows.filter((row) => row >= 0).map((row) => index.familyOf(row));
  // Where the curators' species is not on offer, its homologs still teach which family is meant.
  return question.candidates.some(({ row }) => rows.includes(row))
    ? ({ row }: Candidate) => rows.includes(row)
    : ({ family }: Candidate) => families.includes(family);
}
