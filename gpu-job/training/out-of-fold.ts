import type { Document } from '../../layers/document/document.ts';
import { cpuEngine } from '../../layers/models/cpu-engine.ts';
import { FOLDS, foldOf } from '../../layers/models/folds.ts';
import { Models } from '../../layers/models/models.ts';
import { recognize } from '../../layers/stages/recognize.ts';
import { DEFAULT_SETTINGS } from '../../layers/stages/settings.ts';

/** Passes each fold's documents to `work` with the models that never saw that fold. Results keep the documents' order. */
export async function outOfFold<Result>(
  documents: Document[],
  directory: string | undefined,
  work: (documents: Document[], models: Models, fold: number) => Promise<Result[]>,
): Promise<Result[]> {
  const results = new Array<Result>(documents.length);
  for (const fold of FOLDS) {
    const places = documents.flatMap(({ id }, at) => (foldOf(id) === fold ? at : []));
    const models = new Models(cpuEngine({ threads: 1 }), { directory, fold });
    const own = await work(
      places.map((at) => documents[at]),
      models,
      fold,
    );
    await models.dispose();
    for (const [at, place] of places.entries()) results[place] = own[at];
  }
  return results;
}

/** The documents with the default method's mentions, none of them dropped by triage. */
export function taggedOutOfFold(documents: Document[], directory?: string): Promise<Document[]> {
  const settings = { ...DEFAULT_SETTINGS, assumeRelevant: true };
  return outOfFold(documents, directory, (own, models) => recognize(own, models, settings));
}
