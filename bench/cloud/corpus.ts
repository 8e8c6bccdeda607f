import { join } from 'node:path';
import { loadCorpus } from '../../gpu-job/training/corpora.ts';
import { loadUnlabelled } from '../../gpu-job/training/unlabelled-text.ts';
import type { Document } from '../../layers/document/document.ts';
import { readLines } from '../../layers/formats/readers/lines.ts';
import { fileSource, openText } from '../../layers/formats/readers/source.ts';
import type { Paper } from '../../test/support/ncbi-server.ts';

/** Real abstracts under made-up PMIDs, one in `relevantEvery` on topic. They repeat once the corpus is used up. */
export type PaperSource = (count: number, relevantEvery: number) => Paper[];

export async function loadPapers(data: string): Promise<PaperSource> {
  const relevant = (await loadCorpus(data, 'triage')).filter((entry) => entry.relevant).map((entry) => entry.document);
  const offTopic = await loadUnlabelled(data, 'microbiology');
  const links = new Map(relevant.map(({ id }) => [id, [] as string[]]));
  for await (const { text } of readLines(await openText(fileSource(join(data, 'ncbi', 'gene2pubmed.gz'))))) {
    const [, gene, pmid] = text.split('\t');
    links.get(pmid)?.push(gene);
  }

  let [pmids, relevantUsed] = [30_000_000, 0];
  function paperOf({ id, text, titleLength }: Document): Paper {
    const genes = links.get(id) ?? [];
    return {
      pmid: `${++pmids}`,
      title: text.slice(0, titleLength),
      abstract: text.slice(titleLength + 1),
      genes,
      pubtator: genes,
    };
  }
  return (count, relevantEvery) =>
    Array.from({ length: count }, (_, at) =>
      paperOf(
        at % relevantEvery === 0 ? relevant[relevantUsed++ % relevant.length] : offTopic[pmids % offTopic.length],
      ),
    );
}
