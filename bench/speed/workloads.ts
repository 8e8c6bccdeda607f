import { writeFileSync } from 'node:fs';
import { loadCorpus } from '../../gpu-job/training/corpora.ts';
import { seededRandom, shuffled } from '../../gpu-job/training/random.ts';
import { loadUnlabelled } from '../../gpu-job/training/unlabelled-text.ts';
import type { Document } from '../../layers/document/document.ts';

const mixed = (documents: Document[]) => shuffled(documents, seededRandom(1, 'workloads'));

/** The triage corpus's relevant abstracts, without the 597 of the relation corpus. */
export async function relevantAbstracts(data: string): Promise<Document[]> {
  const excluded = new Set((await loadCorpus(data, 'relations')).map(({ document }) => document.id));
  const relevant = (await loadCorpus(data, 'triage')).filter((entry) => entry.relevant).map(({ document }) => document);
  return mixed(relevant.filter(({ id }) => !excluded.has(id)));
}

/** Nine microbiology abstracts for each relevant one. */
export async function mostlyOffTopic(data: string, relevant: Document[]): Promise<Document[]> {
  return mixed([...relevant, ...(await loadUnlabelled(data, 'microbiology')).slice(0, 9 * relevant.length)]);
}

/** Abstracts on genes and disease, then on plants and microbes. Past the 76,000 at hand, they repeat under new ids. */
export async function manyAbstracts(data: string, count: number): Promise<Document[]> {
  const all: Document[][] = [];
  for (const name of ['molecular', 'plants', 'microbiology']) all.push(await loadUnlabelled(data, name));
  const pool = mixed([...new Map(all.flat().map((document) => [document.id, document])).values()]);
  return Array.from({ length: count }, (_, at) => pool[at] ?? { ...pool[at % pool.length], id: `again-${at}` });
}

/** A table that both the command and the peer read. */
export function writeTable(path: string, documents: Document[]): string {
  const cell = (text: string) => text.replace(/["\s\ufffd]+/g, ' ').trim();
  const rows = documents.map(({ id, text, titleLength }) =>
    [id, cell(text.slice(0, titleLength)), cell(text.slice(titleLength))].join('\t'),
  );
  writeFileSync(path, `${['id\ttitle\tabstract', ...rows].join('\n')}\n`);
  return path;
}
