import { type GeneIndex, rowOfId } from '../gene-index.ts';
import { familyOf, type GeneTables, type LinkTables } from '../index-files.ts';
import { addLexiconName } from '../lexicon-pass.ts';
import { type Multimap, MultimapBuilder, placeOf, Uint32List, valuesAt } from '../multimap.ts';
import { type GeneName, NAME_KIND } from '../names.ts';
import { HUMAN } from '../species.ts';
import { type GeneRows, readGeneRows } from './gene-rows.ts';
import { buildNameTables } from './name-tables.ts';
import { readRows, type Sources, type TableName } from './sources.ts';

export interface CompileOptions {
  /** Unset: every organism in gene_info. */
  taxa?: number[];
  /** Organisms of which only the named protein-coding genes are kept, without their descriptions. */
  briefTaxa?: number[];
  /** Gives the homology groups and UniProt accessions where the sources have no table of them. */
  inherit?: GeneIndex;
  report?(message: string): void;
}

export interface CompiledIndex {
  genes: GeneTables;
  /** Unset where the sources have no table by PMID. */
  links?: LinkTables;
}

/** A paper linked to more genes is a screen or a genome, and says little about any of them. */
const MOST_GENES_A_PAPER = 20;

type Read = (table: TableName, columns: number, numbers: number[], onRow: (fields: string[]) => void) => Promise<void>;
type RowOf = (id: string | number) => number;

async function readSuccessors(read: Read, { ids }: GeneRows): Promise<Multimap> {
  const successors = new MultimapBuilder();
  await read('history', 3, [2], ([, current, discontinued]) => {
    const row = current === '-' ? -1 : placeOf(ids, Number(current));
    if (row >= 0) successors.add(Number(discontinued), row);
  });
  return successors.build();
}

async function readHomology(read: Read, { ids }: GeneRows, rowOf: RowOf, inherited?: GeneTables) {
  const groups = new Uint32Array(ids.length);
  const assign = (id: string | number, group: number) => {
    const row = rowOf(id);
    if (row >= 0) groups[row] ||= group;
  };
  await read('homology', 3, [0, 2], ([group, , id]) => assign(id, Number(group)));
  for (const [row, group] of inherited?.groups.entries() ?? []) assign(inherited?.ids[row] ?? 0, group);
  const members = new MultimapBuilder();
  for (const [row, group] of groups.entries()) if (group) members.add(group, row);
  return { groups, members: members.build() };
}

/** The table lists reviewed and unreviewed entries alike. Reviewed ones nearly always have the older accessions. */
const accessionRank = (accession: string) =>
  /^P/.test(accession) ? 0 : /^[OQ]/.test(accession) ? 1 : accession.length;

async function readAccessions(read: Read, rowOf: RowOf, inherit?: GeneIndex): Promise<Map<number, string>> {
  const accessions = new Map<number, string>();
  const offer = (id: string, accession: string) => {
    const row = rowOf(id);
    const known = accessions.get(row);
    if (!known || accessionRank(accession) < accessionRank(known)) accessions.set(row, accession);
  };
  await read('uniprot', 2, [0], ([id, accession]) => offer(id, accession));
  inherit?.tables.nameKinds.forEach((kinds, place) => {
    if (!(kinds & NAME_KIND.uniprot)) return;
    const { row, text } = inherit.nameAt(place);
    offer(inherit.idOf(row), text);
  });
  return accessions;
}

async function readLexicon(read: Read, rowOf: RowOf) {
  const trie = new MultimapBuilder();
  const names = new Map<number, GeneName[]>();
  await read('lexicon', 2, [0], ([id, ...texts]) => {
    for (const text of texts) addLexiconName(trie, text);
    const row = rowOf(id);
    if (row < 0) return;
    names.set(row, [...(names.get(row) ?? []), ...texts.map((text) => ({ text, kinds: NAME_KIND.lexicon }))]);
  });
  return { trie: trie.build(), names };
}

/** Only links to indexed genes are kept: offline, nothing could name the others. */
async function readLinks(read: Read, { ids }: GeneRows, rowOf: RowOf): Promise<LinkTables> {
  const [genes, pubtator] = [new MultimapBuilder(), new MultimapBuilder()];
  const link = (table: MultimapBuilder, pmid: string, id: string) => {
    const row = rowOf(id);
    if (row >= 0) table.add(Number(pmid), ids[row]);
  };
  await read('papers', 3, [1, 2], ([, id, pmid]) => link(genes, pmid, id));
  await read('pubtator', 3, [0], ([pmid, , list]) => {
    for (const id of list.split(';')) link(pubtator, pmid, id);
  });
  return { genes: genes.build(), pubtator: pubtator.build() };
}

/** Papers are counted for a family and not for a gene, so that a table of one species favours no species. */
function citationsOf(links: Multimap, groups: Uint32Array, rowOf: RowOf) {
  const papers = new Uint32List();
  const citations = new MultimapBuilder();
  links.keys.forEach((pmid, place) => {
    const ids = valuesAt(links, place);
    if (ids.length > MOST_GENES_A_PAPER) return;
    for (const id of ids) citations.add(familyOf({ groups }, rowOf(id)), papers.length);
    papers.push(pmid);
  });
  return { papers: papers.items, citations: citations.build(), roughPapers: new Uint8Array(0) };
}

/** Streams NCBI's tables into an index's arrays, in time and memory that grow with the genes kept. */
export async function compileIndex(
  sources: Sources,
  { taxa, briefTaxa, inherit, report }: CompileOptions = {},
): Promise<CompiledIndex> {
  const read: Read = (table, columns, numbers, onRow) => {
    if (sources[table]) report?.(`Reading ${sources[table].name}`);
    return readRows(sources[table], { columns, numbers }, onRow);
  };
  report?.(`Reading ${sources.genes.name}`);
  const rows = await readGeneRows(sources.genes, taxa && new Set(taxa), new Set(briefTaxa));
  const { ids, noncoding } = rows;
  const successors = await readSuccessors(read, rows);
  const idTables = { ids, successors };
  const rowOf: RowOf = (id) => rowOfId(idTables, Number(id));
  const { groups, members } = await readHomology(read, rows, rowOf, sources.homology ? undefined : inherit?.tables);
  const accessions = await readAccessions(read, rowOf, sources.uniprot ? undefined : inherit);
  const lexicon = await readLexicon(read, rowOf);
  const links = await readLinks(read, rows, rowOf);

  report?.(`Indexing the names of ${ids.length.toLocaleString('en-US')} genes`);
  const humanGroups = new Set(groups.filter((group, row) => group && rows.taxa[row] === HUMAN));
  const namesAt = (row: number) => {
    const text = accessions.get(row);
    return rows.namesAt(row).concat(lexicon.names.get(row) ?? [], text ? [{ text, kinds: NAME_KIND.uniprot }] : []);
  };
  // A bare symbol adds nothing to the names that its gene can borrow from a human homolog.
  const isLoose = (row: number, nameCount: number) =>
    !noncoding[row] && (nameCount > 1 || !humanGroups.has(groups[row]));
  return {
    genes: {
      ...{ ids, taxa: rows.taxa, noncoding, groups, members, successors, lexicon: lexicon.trie },
      ...buildNameTables(ids.length, namesAt, isLoose),
      ...citationsOf(links.genes, groups, rowOf),
    },
    links: sources.papers || sources.pubtator ? links : undefined,
  };
}
