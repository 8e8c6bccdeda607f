import { reportWriter } from '../report/report.ts';
import { biocJsonWriter } from './bioc-json.ts';
import { documentsJsonlWriter } from './documents-jsonl.ts';
import type { DataFile } from './files.ts';
import { graphmlWriter } from './graphml.ts';
import { mitabWriter } from './mitab.ts';
import { pairsTsvWriter } from './pairs-tsv.ts';
import { pubtatorWriter } from './pubtator.ts';
import type { Writer } from './writer.ts';

export const WRITERS: Record<DataFile, () => Writer> = {
  'pairs.tsv': pairsTsvWriter,
  'documents.jsonl': documentsJsonlWriter,
  'report.html': reportWriter,
  'bioc.json': biocJsonWriter,
  'pubtator.txt': pubtatorWriter,
  'pairs.mitab': mitabWriter,
  'network.graphml': graphmlWriter,
};
