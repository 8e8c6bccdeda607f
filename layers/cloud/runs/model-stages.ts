import type { Models } from '../../models/models.ts';
import { classify } from '../../stages/classify.ts';
import { recognize } from '../../stages/recognize.ts';
import { inBatches, type Stages } from './stages.ts';

/** The two stages that run on either lane. */
export function modelStages(models: Models, batchDocuments: number): Stages {
  return {
    recognize: inBatches(batchDocuments, (documents, settings) => recognize(documents, models, settings)),
    classify: inBatches(batchDocuments, (documents, settings) => classify(documents, models, settings)),
  };
}
