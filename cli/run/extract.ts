import type { Document } from '../../layers/document/document.ts';
import { InputError } from '../../layers/errors.ts';
import { dataFiles, EXTRA_FORMATS } from '../../layers/formats/writers/files.ts';
import { modelsVersion } from '../../layers/models/models.ts';
import { publish, type RunDescription, type Summary } from '../../layers/stages/publish.ts';
import { ppimVersion } from '../../layers/version.ts';
import { inBatches, readAhead } from './batches.ts';
import { addToDigest, emptyDigest, type RunDigest } from './digest.ts';
import { type Input, nameOf, readInputs } from './inputs.ts';
import type { ExtractOptions } from './options.ts';
import { explainWriteError, OutputFolder } from './output-folder.ts';
import { Pipeline } from './pipeline.ts';

/** summary.json, and what the command says when it ends. */
export type ExtractResult = Summary & RunDigest & { notices: string[] };

const PAPER_LACKS_LEXICON =
  'The gene index has no BioCreative II lexicon, so the paper method runs without its lexicon pass. "ppim genes build --from" adds it.';
const paperLacksLinks = (count: number) =>
  `The paper method names a gene only through a paper's gene links, so it can find no pair in the ${count} analysed without any. The default method needs none.`;

function checkCall(inputs: readonly Input[], { out, query, offline, formats = [] }: ExtractOptions): void {
  if (!out) throw new InputError('Name a folder for the results.');
  if (inputs.length === 0 && query === undefined) throw new InputError('Give a file, a PMID or --query.');
  if (query !== undefined && offline) throw new InputError('A query needs PubMed, so it cannot run offline.');
  const unknown = formats.find((format) => !EXTRA_FORMATS.includes(format));
  if (unknown) throw new InputError(`"${unknown}" is not a format. Choose from ${EXTRA_FORMATS.join(', ')}.`);
}

/** The finished documents in input order, each in the journal before it is passed on. */
async function* finished(
  inputs: AsyncIterable<Document>,
  { pipeline, folder, digest }: { pipeline: Pipeline; folder: OutputFolder; digest: RunDigest },
  { signal, onProgress, onNotice }: ExtractOptions,
): AsyncIterable<Document> {
  const isPaper = pipeline.settings.method === 'paper';
  if (isPaper && !pipeline.index.hasLexicon) onNotice?.(PAPER_LACKS_LEXICON);
  const batches = await readAhead(inBatches(folder.journal.recall(inputs)));
  let [done, pairs, withoutLinks] = [0, 0, 0];
  const report = () => onProgress?.({ done, total: batches.isComplete ? batches.count : undefined, pairs });
  report();

  for await (const batch of pipeline.run(batches, batches.isComplete ? batches.count : undefined)) {
    folder.journal.record(batch);
    signal?.throwIfAborted();
    for (const item of batch) {
      const { mentions, links } = item.document;
      addToDigest(digest, item);
      pairs += item.document.pairs.length;
      if (mentions.length > 0 && !links?.genes.length && !links?.pubtator.length) withoutLinks++;
      yield item.document;
    }
    done += batch.length;
    report();
  }
  if (isPaper && withoutLinks > 0) onNotice?.(paperLacksLinks(withoutLinks));
}

/** What `ppim extract` does: reads the inputs, analyses them and writes the result files into `options.out`. */
export async function extract(input: Input | readonly Input[], options: ExtractOptions): Promise<ExtractResult> {
  const inputs = [input].flat();
  checkCall(inputs, options);
  const { out, query, formats = [], overwrite } = options;
  const notices: string[] = [];
  const onNotice = (message: string) => {
    notices.push(message);
    options.onNotice?.(message);
  };

  const pipeline = new Pipeline(options);
  const digest = emptyDigest();
  let folder: OutputFolder | undefined;
  let keepWork = true;
  try {
    const { settings, index, ncbi } = pipeline;
    const search = query !== undefined && ncbi ? { query, ncbi } : undefined;
    const documents = readInputs(inputs, { search, onNotice });
    const run: RunDescription = {
      settings,
      versions: { ppim: ppimVersion(), models: modelsVersion(options.models), geneIndex: index.version },
      inputs: [...inputs.map(nameOf), ...(search ? [`query: ${query}`] : [])],
    };
    // Links differ offline, so an offline run does not take over an online one's work.
    const work = new OutputFolder(out, dataFiles(formats), { ...run, offline: !ncbi }, overwrite);
    folder = work;

    const summary = await publish(finished(documents, { pipeline, folder, digest }, { ...options, onNotice }), {
      open: (file) => work.open(file),
      formats,
      run,
      extraSummary: () => ({ notices }),
    });
    folder.commit();
    keepWork = digest.retryable > 0;
    return { ...summary, ...digest };
  } catch (error) {
    throw explainWriteError(error, out);
  } finally {
    await pipeline.dispose();
    folder?.close({ keepWork });
  }
}
