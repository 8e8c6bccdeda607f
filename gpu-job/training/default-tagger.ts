import type { AnnotatedDocument } from '../../layers/formats/readers/annotated.ts';
import { KINDS } from '../../layers/models/ner/tags.ts';
import { loadAugmentedRelations, loadCorpus } from './corpora.ts';
import { outsideFold, type TrainingJob, trainMembers } from './members.ts';
import { loadPpiSentences } from './ppi-sentences.ts';
import { type TaggerRecipe, trainTagger } from './tagger.ts';
import { type Convention, type TaggedSentence, taggedSentences } from './tagger-examples.ts';

const RECIPE: TaggerRecipe = {
  size: { filters: 96, units: 96, tags: 1 + 2 * KINDS.length },
  schedule: { optimizer: 'adam', learningRate: 0.004, decay: 0.84, maxCheckpoints: 16, patience: 6 },
  batchSize: 48,
  stepsPerCheckpoint: 350,
  share: 1,
  developmentDocuments: 80,
};

const THREE_KINDS: Convention['marked'] = { Gene: ['gene'], FamilyName: ['family'], DomainMotif: ['domain'] };
const GENES_AND_FAMILIES: Convention = {
  marked: { Gene: ['gene', 'family'], GeneOrGeneProduct: ['gene', 'family'] },
  unmarked: ['family', 'domain'],
};
const LOOSE: Convention = { marked: { Gene: KINDS }, unmarked: ['family', 'domain'], looseBounds: true };

async function loadSentences(data: string): Promise<TaggedSentence[]> {
  const tag = (corpus: AnnotatedDocument[], convention: Convention) =>
    corpus.flatMap((entry) => taggedSentences(entry, convention));
  const relations = tag(await loadAugmentedRelations(data), {
    marked: { Gene: ['gene'] },
    unmarked: ['family', 'domain'],
    incomplete: true,
  });
  return [
    // Twice, since these are the abstracts most like those that the tagger is for.
    ...relations,
    ...relations,
    ...tag(await loadCorpus(data, 'gnormplus'), { marked: THREE_KINDS }),
    ...tag(await loadCorpus(data, 'nlmGene'), { marked: THREE_KINDS, unmarked: ['domain'] }),
    ...tag(await loadCorpus(data, 'biored'), GENES_AND_FAMILIES),
    ...tag(await loadCorpus(data, 'tmvar3'), GENES_AND_FAMILIES),
    ...tag(await loadCorpus(data, 'drugprot'), { ...GENES_AND_FAMILIES, marked: { Gene: KINDS } }),
    // A sentence's id holds its abstract's PMID, which decides its fold.
    ...tag(await loadCorpus(data, 'bc2gm'), LOOSE).map((sentence) => ({
      ...sentence,
      documentId: sentence.documentId.replace(/^P0*(\d+)\D.*/, '$1'),
    })),
    ...tag(await loadPpiSentences(data), { ...LOOSE, incomplete: true }),
  ];
}

/** The default method's tagger: one small network, trained on every corpus that marks genes. */
export function trainDefaultTagger(job: TrainingJob): Promise<void> {
  return trainMembers(job, 'tagger', async () => {
    const sentences = await loadSentences(job.dataDirectory);
    return (member, context) => trainTagger(outsideFold(sentences, member), RECIPE, context);
  });
}
