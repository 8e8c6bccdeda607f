import { COMMENT_LINE, quote, readLines } from './lines.ts';
import { fileSource, inputError, openText } from './source.ts';

/** The homology group of each gene id, from NCBI's homologene.data. */
export async function readHomologyGroups(path: string): Promise<Map<string, string>> {
  const groups = new Map<string, string>();
  for await (const { number, text } of readLines(await openText(fileSource(path)))) {
    const [, group, geneId] = /^(\d+)\t\d+\t(\d+)(\t|\s*$)/.exec(text) ?? [];
    const isHeader = number === 1 && !/\b\d+\b/.test(text);
    if (geneId) groups.set(geneId, group);
    else if (text.trim() && !COMMENT_LINE.test(text) && !isHeader) {
      throw inputError(
        path,
        number,
        `expected a group id, a taxon id and a gene id with tabs between, and found ${quote(text)}`,
      );
    }
  }
  if (groups.size === 0) throw inputError(path, undefined, "the file has no rows in homologene.data's format");
  return groups;
}
