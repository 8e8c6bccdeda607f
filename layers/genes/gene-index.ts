import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import type { GeneSummary, Links } from '../document/document.ts';
import { InputError } from '../errors.ts';
import { packagePath } from '../package-root.ts';
import {
  familyOf,
  GENES_FILE,
  type GeneTables,
  LINKS_FILE,
  type LinkTables,
  readGeneTables,
  readLinkTables,
} from './index-files.ts';
import { lowerBound, placeOf, valuesOf } from './multimap.ts';
import { type GeneName, hashOf, NAME_KIND, nameKey } from './names.ts';
import { speciesName } from './species.ts';

/** A name in the index, and the row of its gene. */
export interface IndexedName extends GeneName {
  row: number;
}

/** Another key may have the same hash. */
const hasKey = ({ text }: GeneName, key: string) => text.toLowerCase() === key || nameKey(text) === key;

/** NCBI's genes with their names, homologs and papers. Inside this folder a gene goes by its row, which is cheaper. */
export class GeneIndex {
  readonly tables: GeneTables;
  /** Identifies the content. */
  readonly version: string;
  readonly #text: Buffer;
  readonly #linksPath?: string;
  #links?: LinkTables;

  constructor(tables: GeneTables, version: string, linksPath?: string) {
    this.tables = tables;
    this.version = version;
    this.#text = Buffer.from(tables.nameText.buffer, tables.nameText.byteOffset, tables.nameText.length);
    this.#linksPath = linksPath;
  }

  get hasLexicon(): boolean {
    return this.tables.lexicon.keys.length > 0;
  }

  /** Whether `linksOf` has tables to answer from. */
  get hasLinks(): boolean {
    return this.#linksPath !== undefined;
  }

  has(geneId: string): boolean {
    return this.rowOf(geneId) >= 0;
  }

  homologyGroup(geneId: string): string | undefined {
    const group = this.tables.groups[this.rowOf(geneId)];
    return group ? String(group) : undefined;
  }

  /** What the offline tables hold about a paper, if anything. They are read when first asked. */
  linksOf(pmid: string): Links | undefined {
    if (!this.#linksPath) return undefined;
    this.#links ??= readLinkTables(this.#linksPath);
    const [genes, pubtator] = [this.#links.genes, this.#links.pubtator].map((table) =>
      Array.from(valuesOf(table, Number(pmid)), String),
    );
    return genes.length + pubtator.length > 0 ? { genes, pubtator } : undefined;
  }

  summaryOf(geneId: string): GeneSummary | undefined {
    const row = this.rowOf(geneId);
    if (row < 0) return undefined;
    const names = this.namesOf(row);
    const taxId = String(this.tables.taxa[row]);
    const uniprot = names.find(({ kinds }) => kinds & NAME_KIND.uniprot)?.text ?? null;
    return { symbol: names[0].text, taxId, species: speciesName(taxId), uniprot };
  }

  /** -1 for an unknown gene. A discontinued id gives its successor's row. */
  rowOf(geneId: string): number {
    return rowOfId(this.tables, Number(geneId));
  }

  idOf(row: number): string {
    return String(this.tables.ids[row]);
  }

  familyOf(row: number): number {
    return familyOf(this.tables, row);
  }

  /** The rows of a gene's family, its own among them. */
  homologsOf(row: number): Uint32Array {
    const group = this.tables.groups[row];
    return group ? valuesOf(this.tables.members, group) : Uint32Array.of(row);
  }

  /** Places in `tables.papers`. */
  papersOf(family: number): Uint32Array {
    return valuesOf(this.tables.citations, family);
  }

  /** The papers about a gene's family, without the one at `ownPaper` in `tables.papers`. */
  paperCount(row: number, ownPaper = -1): number {
    const rough = this.tables.roughPapers[row];
    if (rough) return 1.5 * 2 ** rough;
    const papers = this.papersOf(this.familyOf(row));
    return papers.length - Number(placeOf(papers, ownPaper) >= 0);
  }

  nameAt(place: number): IndexedName {
    const { nameStarts, nameKinds, nameGenes } = this.tables;
    const text = this.#text.toString('utf8', nameStarts[place], nameStarts[place + 1]);
    return { text, kinds: nameKinds[place], row: nameGenes[place] };
  }

  /** The symbol comes first. */
  namesOf(row: number): IndexedName[] {
    const { nameGenes } = this.tables;
    const names: IndexedName[] = [];
    for (let place = lowerBound(nameGenes, row); nameGenes[place] === row; place++) names.push(this.nameAt(place));
    return names;
  }

  hasName(key: string): boolean {
    return valuesOf(this.tables.namesByKey, hashOf(key)).some((place) => hasKey(this.nameAt(place), key));
  }

  /** None where there are more than `most`. */
  namesWithKey(key: string, most = Number.POSITIVE_INFINITY): IndexedName[] {
    const places = valuesOf(this.tables.namesByKey, hashOf(key));
    const names: IndexedName[] = [];
    for (let at = 0; at < places.length && places.length <= most; at++) {
      const name = this.nameAt(places[at]);
      if (hasKey(name, key)) names.push(name);
    }
    return names;
  }
}

export function rowOfId({ ids, successors }: Pick<GeneTables, 'ids' | 'successors'>, id: number): number {
  const row = placeOf(ids, id);
  return row >= 0 ? row : (valuesOf(successors, id)[0] ?? -1);
}

export const starterDirectory = () => packagePath('layers', 'genes', 'starter');

/** Where `ppim genes build` writes unless told otherwise. */
export const builtIndexDirectory = () => join(envPaths('ppim', { suffix: '' }).data, 'genes');

/** The folder of the index at `path` (a folder, or the genes file in it), or else of the user's own, or the starter's. */
export function locateGeneIndex(path?: string): string {
  if (path === undefined) {
    return existsSync(join(builtIndexDirectory(), GENES_FILE)) ? builtIndexDirectory() : starterDirectory();
  }
  const directory = statSync(path, { throwIfNoEntry: false })?.isFile() ? dirname(path) : path;
  if (existsSync(join(directory, GENES_FILE)) && (directory === path || path.endsWith(GENES_FILE))) return directory;
  throw new InputError(`${path} is not a gene index. Name the folder that \`ppim genes build\` wrote.`);
}

export function openGeneIndex(path?: string): GeneIndex {
  const directory = locateGeneIndex(path);
  const { tables, checksum } = readGeneTables(join(directory, GENES_FILE));
  const linksPath = join(directory, LINKS_FILE);
  return new GeneIndex(tables, checksum, existsSync(linksPath) ? linksPath : undefined);
}
