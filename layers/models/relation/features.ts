import type { GenePair } from '../../document/pairs.ts';
import { indices, type Values } from '../engine.ts';
import { UNKNOWN_WORD, type WordVectors } from '../word-vectors.ts';
import { type Slot, WINDOW } from './bound-text.ts';
import { MARKER_COUNT, MARKERS, type RelationInput } from './network.ts';

/** A text and the ordered pairs to bind in it, each of which makes one instance. */
export interface BoundText {
  slots: Slot[];
  pairs: GenePair[];
}

/** Windows make up blocks, blocks make up sections, and sections make up an instance. */
const TOP_LEVEL = 3;
const NO_GENE = 0;

export interface EncodedInstances {
  inputs: Record<RelationInput, Values>;
  /** The row of each window of an instance, in text order. The last may be repeated. */
  windowsOf(instance: number): number[];
}

/**
 * Lays out one text's instances as trees of shared parts. A part is made once for each way that a pair can
 * mark it, so text far from the pair's own mentions is convolved and pooled once for the whole abstract.
 */
class InstanceTrees {
  private readonly geneNumbers = new Map<string, number>();
  private readonly geneAt: number[];
  /** By level: for each gene, 1 for each part that holds a mention of it. */
  private readonly partsWithGene: Uint8Array[][] = [[], [], []];
  private readonly unmarkedRows: number[][] = [[], [], []];
  private readonly markedRows = [new Map<number, number>(), new Map<number, number>(), new Map<number, number>()];
  private readonly partCounts: number[];

  constructor(
    slots: Slot[],
    private readonly wordRows: number[],
    private readonly fanOut: number,
    /** By level: the rows made so far, end to end. */
    private readonly levels: number[][],
  ) {
    this.partCounts = this.partsWithGene.map((_, level) => Math.ceil((slots.length - WINDOW + 1) / fanOut ** level));
    this.geneAt = slots.map(({ geneId }, at) => (geneId === undefined ? NO_GENE : this.addMention(geneId, at)));
  }

  addInstance([a, b]: GenePair): void {
    this.addPart(TOP_LEVEL, 0, this.geneNumbers.get(a) ?? NO_GENE, this.geneNumbers.get(b) ?? NO_GENE);
  }

  private addMention(geneId: string, at: number): number {
    const gene = this.geneNumbers.get(geneId) ?? this.geneNumbers.size + 1;
    this.geneNumbers.set(geneId, gene);
    this.partsWithGene.forEach((parts, level) => {
      parts[gene] ??= new Uint8Array(this.partCounts[level]);
      for (let window = at - WINDOW + 1; window <= at; window++)
        parts[gene][Math.floor(window / this.fanOut ** level)] = 1;
    });
    return gene;
  }

  private rowOfPart(level: number, part: number, geneA: number, geneB: number): number {
    const a = geneA !== NO_GENE && this.partsWithGene[level][geneA][part] ? geneA : NO_GENE;
    const b = geneB !== NO_GENE && this.partsWithGene[level][geneB][part] ? geneB : NO_GENE;
    if (a === NO_GENE && b === NO_GENE) {
      this.unmarkedRows[level][part] ??= this.addPart(level, part, a, b);
      return this.unmarkedRows[level][part];
    }
    const genes = this.geneNumbers.size + 1;
    const key = (part * genes + a) * genes + b;
    const row = this.markedRows[level].get(key) ?? this.addPart(level, part, a, b);
    this.markedRows[level].set(key, row);
    return row;
  }

  private addPart(level: number, part: number, a: number, b: number): number {
    const rows = this.levels[level];
    if (level === 0) {
      for (let at = part; at < part + WINDOW; at++) rows.push(this.wordRowAt(at, a, b));
      return rows.length / WINDOW - 1;
    }
    // A short group is filled with its last child, which leaves its maximum as it is.
    const lastChild = this.partCounts[level - 1] - 1;
    for (let child = part * this.fanOut; child < (part + 1) * this.fanOut; child++) {
      rows.push(this.rowOfPart(level - 1, Math.min(child, lastChild), a, b));
    }
    return rows.length / this.fanOut - 1;
  }

  private wordRowAt(at: number, a: number, b: number): number {
    const gene = this.geneAt[at];
    if (gene === NO_GENE) return this.wordRows[at];
    if (gene === a) return a === b ? MARKERS.self : MARKERS.a;
    return gene === b ? MARKERS.b : MARKERS.other;
  }
}

/** The classifier's inputs for a batch of texts, with the instances in the order given. */
export function encodeInstances(texts: BoundText[], vectors: Pick<WordVectors, 'rowOf' | 'matrix'>): EncodedInstances {
  const tableRows = new Map<number, number>();
  const rowsOfWords = new Map<string | undefined, number>();
  const tableRowOf = ({ word }: Slot) => {
    let row = rowsOfWords.get(word);
    if (row === undefined) {
      const vector = word === undefined ? UNKNOWN_WORD : vectors.rowOf(word);
      row = tableRows.get(vector) ?? MARKER_COUNT + tableRows.size;
      tableRows.set(vector, row);
      rowsOfWords.set(word, row);
    }
    return row;
  };
  const fanOut = Math.ceil(Math.cbrt(Math.max(...texts.map(({ slots }) => slots.length))));
  const levels: number[][] = [[], [], [], []];
  for (const { slots, pairs } of texts) {
    const trees = new InstanceTrees(slots, slots.map(tableRowOf), fanOut, levels);
    for (const pair of pairs) trees.addInstance(pair);
  }

  const [windows, blocks, sections, instances] = levels;
  const tap = (offset: number) => {
    const data = new Int32Array(windows.length / WINDOW);
    for (let row = 0; row < data.length; row++) data[row] = windows[row * WINDOW + offset];
    return { shape: [data.length], data };
  };
  const groups = (rows: number[]) => indices(rows, [rows.length / fanOut, fanOut]);
  const childrenIn = (rows: number[], parents: number[]) => {
    const children: number[] = [];
    for (const parent of parents) for (let at = 0; at < fanOut; at++) children.push(rows[parent * fanOut + at]);
    return children;
  };
  return {
    inputs: {
      vectors: vectors.matrix([...tableRows.keys()]),
      tap0: tap(0),
      tap1: tap(1),
      tap2: tap(2),
      tap3: tap(3),
      tap4: tap(4),
      blocks: groups(blocks),
      sections: groups(sections),
      instances: groups(instances),
    },
    windowsOf: (instance) => childrenIn(blocks, childrenIn(sections, childrenIn(instances, [instance]))),
  };
}
