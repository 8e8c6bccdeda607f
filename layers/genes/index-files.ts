import { deflateSync, inflateSync } from 'node:zlib';
import { type PackedFormat, readPacked, writePacked } from '../storage/packed-file.ts';
import type { Multimap } from './multimap.ts';

/** The part of an index that normalisation needs, and the only one that is deployed. */
export const GENES_FILE = 'genes.bin';
/** The tables by PMID, for offline runs. */
export const LINKS_FILE = 'links.bin';

/** A gene's row is its place in `ids`, and a name's is its place in `nameGenes`. */
export type GeneTables = {
  ids: Uint32Array;
  taxa: Uint32Array;
  /** HomoloGene's group, or 0. */
  groups: Uint32Array;
  /** 1 for a gene that is known to make no protein. */
  noncoding: Uint8Array;
  /** Group to rows. */
  members: Multimap;
  /** Discontinued id to row. */
  successors: Multimap;
  /** The row of each name's gene, ascending. A gene's first name is its symbol. */
  nameGenes: Uint32Array;
  nameKinds: Uint8Array;
  /** The sum of the weights of a name's terms. */
  nameWeights: Uint8Array;
  nameStarts: Uint32Array;
  nameText: Uint8Array;
  /** Hash of a key to names. */
  namesByKey: Multimap;
  /** Hash of a term to names. */
  namesByTerm: Multimap;
  /** See lexicon-pass.ts. */
  lexicon: Multimap;
  /** The PMIDs that are about a few genes, ascending. */
  papers: Uint32Array;
  /** Family to places in `papers`. */
  citations: Multimap;
  /** For an index without `citations`: by row, the base-2 logarithm of the family's papers, rounded down. */
  roughPapers: Uint8Array;
};

/** PMID to gene ids. */
export type LinkTables = { genes: Multimap; pubtator: Multimap };

type Column = Uint8Array | Uint32Array;
type Tables = Record<string, Column | Multimap>;

/** The byte width of each column's numbers, where the columns are stored compressed. */
type Meta = { compressed?: Record<string, number> };

const remedy = 'Run `ppim genes build` to make the index again.';
const GENES_FORMAT: PackedFormat = { name: 'gene index', version: 1, remedy };
const LINKS_FORMAT: PackedFormat = { name: 'gene links', version: 1, remedy };

/** Most wide columns ascend, so their differences compress far better than they do. */
function compress(column: Column): Uint8Array {
  const steps = column instanceof Uint32Array ? column.map((value, at) => value - (column[at - 1] ?? 0)) : column;
  return deflateSync(steps, { level: 9 });
}

function expand(stored: Uint8Array, width: number): Column {
  const bytes = inflateSync(stored, { chunkSize: 1 << 20 });
  if (width === 1) return bytes;
  const column = new Uint32Array(new Uint8Array(bytes).buffer);
  for (let at = 1; at < column.length; at++) column[at] += column[at - 1];
  return column;
}

function writeTables(path: string, format: PackedFormat, tables: Tables, compressed: boolean): void {
  const columns = Object.entries(tables).flatMap(([name, table]): [string, Column][] =>
    ArrayBuffer.isView(table)
      ? [[name, table]]
      : Object.entries(table).map(([part, column]) => [`${name}.${part}`, column]),
  );
  const widths = Object.fromEntries(columns.map(([name, column]) => [name, column.BYTES_PER_ELEMENT]));
  writePacked<Meta>(path, format, {
    meta: compressed ? { compressed: widths } : {},
    arrays: Object.fromEntries(columns.map(([name, column]) => [name, compressed ? compress(column) : column])),
  });
}

function readTables<Read extends Tables>(path: string, format: PackedFormat): { tables: Read; checksum: string } {
  const { meta, arrays, checksum } = readPacked<Meta, Record<string, Column>>(path, format);
  const tables: Record<string, object> = {};
  for (const [name, stored] of Object.entries(arrays)) {
    const column = meta.compressed ? expand(stored as Uint8Array, meta.compressed[name]) : stored;
    const [table, part] = name.split('.');
    tables[table] = part ? { ...tables[table], [part]: column } : column;
  }
  return { tables: tables as Read, checksum };
}

export const readGeneTables = (path: string) => readTables<GeneTables>(path, GENES_FORMAT);
export const readLinkTables = (path: string) => readTables<LinkTables>(path, LINKS_FORMAT).tables;
export const writeLinkTables = (path: string, tables: LinkTables) => writeTables(path, LINKS_FORMAT, tables, false);
export const writeGeneTables = (path: string, tables: GeneTables, compressed = false) =>
  writeTables(path, GENES_FORMAT, tables, compressed);

const FIRST_LONE_FAMILY = 2 ** 29;

/** A family is a homology group, or else a gene that is in none. */
export function familyOf({ groups }: Pick<GeneTables, 'groups'>, row: number): number {
  return groups[row] || FIRST_LONE_FAMILY + row;
}
