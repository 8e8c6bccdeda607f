import { EFFECT_LABELS, effectLabel } from '../../mutations/effects.ts';
import { escapeMarkup } from './escape.ts';
import { type LoggedPair, PairLog } from './pair-log.ts';
import { type DocumentRecord, geneOf } from './record.ts';
import type { Writer } from './writer.ts';

const LISTED_PMIDS = 50;
const SCORE_SCALE = 1e4;
const KEYS = {
  node: { name: 'string', gene_id: 'string', species: 'string', taxid: 'string', uniprot: 'string' },
  edge: { papers: 'int', score: 'double', effects: 'string', pmids: 'string' },
};

const HEADER = [
  '<?xml version="1.0" encoding="UTF-8"?>',
  '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
  ...Object.entries(KEYS).flatMap(([owner, keys]) =>
    Object.entries(keys).map(
      ([key, type]) => `<key id="${key}" for="${owner}" attr.name="${key}" attr.type="${type}"/>`,
    ),
  ),
  '<graph id="ppim" edgedefault="undirected">\n',
].join('\n');

interface Edge {
  best: LoggedPair;
  papers: number;
  effects: Set<number>;
  pmids: number[];
}

function data(values: Record<string, string | number | null>): string {
  return Object.entries(values)
    .map(([key, value]) => (value === null ? '' : `<data key="${key}">${escapeMarkup(String(value))}</data>`))
    .join('');
}

function* edgesOf(log: PairLog): Generator<Edge> {
  let edge: Edge | undefined;
  for (const pair of log.byEdge()) {
    if (edge?.best.source !== pair.source || edge.best.target !== pair.target) {
      if (edge) yield edge;
      edge = { best: pair, papers: 0, effects: new Set(), pmids: [] };
    }
    edge.papers++;
    edge.effects.add(pair.effect);
    if (pair.pmid && edge.pmids.length < LISTED_PMIDS) edge.pmids.push(pair.pmid);
  }
  if (edge) yield edge;
}

/** Nodes are written as their genes turn up, and edges at the end. */
export function graphmlWriter(): Writer {
  const nodeNumbers = new Map<string, number>();
  const log = new PairLog();

  function add(record: DocumentRecord): string {
    let newNodes = '';
    const numberOf = (geneId: string): number => {
      const known = nodeNumbers.get(geneId);
      if (known !== undefined) return known;
      const { symbol, species, taxId, uniprot } = geneOf(record, geneId);
      const values = { name: symbol, gene_id: geneId, species, taxid: taxId, uniprot };
      newNodes += `<node id="${escapeMarkup(geneId)}">${data(values)}</node>\n`;
      return nodeNumbers.set(geneId, nodeNumbers.size).size - 1;
    };
    for (const pair of record.pairs) {
      log.add({
        source: numberOf(pair.geneA),
        target: numberOf(pair.geneB),
        pmid: Number(record.pmid ?? 0),
        score: Math.round(pair.score * SCORE_SCALE),
        effect: EFFECT_LABELS.indexOf(effectLabel(pair.effect)),
      });
    }
    return newNodes;
  }

  function* finish(): Generator<string> {
    const ids = Array.from(nodeNumbers.keys(), escapeMarkup);
    for (const { best, papers, effects, pmids } of edgesOf(log)) {
      const values = {
        papers,
        score: best.score / SCORE_SCALE,
        effects: EFFECT_LABELS.filter((_, index) => effects.has(index)).join('; '),
        pmids: pmids.join(' ') || null,
      };
      yield `<edge source="${ids[best.source]}" target="${ids[best.target]}">${data(values)}</edge>\n`;
    }
    yield '</graph>\n</graphml>\n';
  }

  return { header: HEADER, add, finish };
}
