import { readFileSync } from 'node:fs';
import { packagePath } from '../../../layers/package-root.ts';
import type { Paper } from '../ncbi-server.ts';

const EXAMPLES: { title: string; abstract: string }[] = readFileSync(packagePath('examples', 'abstracts.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const OFF_TOPIC = EXAMPLES[7];
/** The genes of each relevant example, in order. */
const GENES = ['7157 4193', '672 79728', '255738 3949', '4780 9817', '811 4352', '850930 856382', '1019 1029 595'];

/** Made-up papers with consecutive PMIDs and the examples' texts. One in `relevantEvery` is on topic. */
export function papers(first: number, count: number, relevantEvery = 1): Paper[] {
  return Array.from({ length: count }, (_, at) => {
    const example = at % relevantEvery === 0 ? (at / relevantEvery) % GENES.length : undefined;
    const { title, abstract } = example === undefined ? OFF_TOPIC : EXAMPLES[example];
    const genes = example === undefined ? [] : GENES[example].split(' ');
    return { pmid: `${first + at}`, title, abstract, genes, pubtator: genes };
  });
}

export const pmidsOf = (list: Paper[]) => list.map(({ pmid }) => pmid);
