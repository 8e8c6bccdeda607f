import { mean } from 'd3-array';
import { loadCorpus } from '../../gpu-job/training/corpora.ts';
import { outOfFold } from '../../gpu-job/training/out-of-fold.ts';
import { loadUnlabelled } from '../../gpu-job/training/unlabelled-text.ts';
import { sentencesOf } from '../../layers/document/sentences.ts';
import { DEFAULT_MIN_RELEVANCE, relevanceOf } from '../../layers/models/triage/relevance.ts';
import { scoreTriage } from '../../layers/scoring/index.ts';
import { printTable } from '../table.ts';
import { percent, withInterval } from './pair-measures.ts';
import { runSystem, type System } from './systems.ts';

/** The triage corpus names no species, so abstracts are sorted by their words. One may be in several groups. */
const ORGANISMS = {
  plants: /\b(?:arabidopsis|plants?|rice|maize|tobacco|tomato)\b/i,
  yeasts: /\b(?:cerevisiae|pombe|yeasts?(?![ -](?:two|2|three)))\b/i,
  'flies and worms': /\b(?:drosophila|elegans)\b/i,
  viruses: /virus|\b(?:viral|HIV)\b/i,
  bacteria: /\b(?:bacteri|coli\b)/i,
  'humans, mice and rats': /\b(?:humans?|patients?|mouse|mice|murine|rats?)\b/i,
};

export async function printTriageTable(data: string, system: System): Promise<void> {
  const corpus = await loadCorpus(data, 'triage');
  const relevances = await outOfFold(
    corpus.map(({ document }) => document),
    system.weightsDirectory,
    async (documents, models) => documents.map((document) => relevanceOf(sentencesOf(document), models.triage)),
  );
  const scored = corpus.map(({ document, relevant }, at) => ({
    text: document.text,
    isRelevant: relevant === true,
    relevance: relevances[at],
  }));
  const scoresAt = (threshold: number, sample = scored) =>
    scoreTriage(
      new Map(sample.map(({ isRelevant }, at) => [`${at}`, isRelevant])),
      new Map(
        sample.map(({ relevance }, at) => [
          `${at}`,
          relevance >= threshold
            ? { relevant: true, confidence: relevance }
            : { relevant: false, confidence: 1 - relevance },
        ]),
      ),
    );
  const passing = (name: string, pattern: RegExp) => {
    const relevant = scored.filter(({ isRelevant, text }) => isRelevant && pattern.test(text));
    const share = withInterval(
      relevant,
      (sample) => mean(sample, ({ relevance }) => +(relevance >= DEFAULT_MIN_RELEVANCE)) ?? 0,
    );
    return [`Relevant abstracts that pass: ${name} (${relevant.length})`, share];
  };
  const offTopic = await runSystem(await loadUnlabelled(data, 'microbiology'), { ...system, gated: true });
  const offTopicShare = (values: boolean[]) =>
    withInterval(
      values,
      (sample) => mean(sample, Number) ?? 0,
      (share) => (100 * share).toFixed(2),
    );

  printTable(
    'Triage',
    ['Measure', '%'],
    [
      ['Average precision', withInterval(scored, (sample) => scoresAt(0, sample).averagePrecision)],
      ...[DEFAULT_MIN_RELEVANCE, 0.3, 0.5].map((threshold) => {
        const { precision, recall, f1 } = scoresAt(threshold);
        return [`Precision, recall and F1 at relevance ${threshold}`, [precision, recall, f1].map(percent).join(', ')];
      }),
      passing('all', /^/),
      ...Object.entries(ORGANISMS).map(([name, pattern]) => passing(name, pattern)),
      [
        `Microbiology abstracts (${offTopic.length}) that pass`,
        offTopicShare(offTopic.map(({ relevance = 0 }) => relevance >= DEFAULT_MIN_RELEVANCE)),
      ],
      ['Microbiology abstracts given a pair', offTopicShare(offTopic.map(({ pairs }) => pairs.length > 0))],
    ],
  );
}
