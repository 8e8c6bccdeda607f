import type {
  Citation,
  Document,
  Effect,
  GeneSummary,
  Mention,
  Mutation,
  Span,
  Status,
} from '../../document/document.ts';
import { EFFECTS } from '../../mutations/effects.ts';
import { codePointOffsets, codePointSlicer } from './code-points.ts';

export interface Quotation extends Span {
  text: string;
}

export interface PairRecord {
  geneA: string;
  geneB: string;
  score: number;
  mutatedGene: string | null;
  mutations: Mutation[];
  effect: Effect;
  /** The supporting sentences, best first. */
  evidence: Quotation[];
  /** The windows that drove the classifier, strongest first. */
  phrases: Quotation[];
}

/** A finished document as users get it: a line of documents.jsonl. Every offset counts code points of `text`. */
export interface DocumentRecord {
  id: string;
  pmid?: string;
  status: Status;
  reason?: string;
  /** Null where triage did not run. */
  relevance: number | null;
  text: string;
  titleLength: number;
  citation?: Citation;
  mentions: Mention[];
  mutations: Mutation[];
  genes: Record<string, GeneSummary>;
  pairs: PairRecord[];
}

/** The engines agree to three decimals, so a fifth would be noise. */
const roundScore = (score: number): number => Math.round(score * 1e4) / 1e4;

export function toRecord(document: Document): DocumentRecord {
  const { id, pmid, status, reason, relevance, text, citation, genes } = document;
  if (!status) throw new Error(`Document ${id} has not been through every stage.`);
  const offset = codePointOffsets(text);
  const move = <T extends Span>(span: T): T => ({ ...span, start: offset(span.start), end: offset(span.end) });
  const quote = ({ start, end }: Span): Quotation => move({ start, end, text: text.slice(start, end) });
  const mention = (original: Mention): Mention => {
    const moved = move(original);
    if (moved.score !== undefined) moved.score = roundScore(moved.score);
    if (moved.resolution)
      moved.resolution = { ...moved.resolution, confidence: roundScore(moved.resolution.confidence) };
    return moved;
  };
  return {
    id,
    pmid,
    status,
    reason,
    relevance: relevance === undefined ? null : roundScore(relevance),
    text,
    titleLength: offset(document.titleLength),
    citation,
    mentions: document.mentions.map(mention),
    mutations: document.mutations.map(move),
    genes,
    pairs: document.pairs.map((pair) => ({
      geneA: pair.geneA,
      geneB: pair.geneB,
      score: roundScore(pair.score),
      mutatedGene: pair.mutatedGene ?? null,
      mutations: (pair.mutations ?? []).map(move),
      effect: pair.effect ?? EFFECTS.unstated,
      evidence: (pair.evidence ?? []).map(quote),
      phrases: (pair.phrases ?? []).map(quote),
    })),
  };
}

/** A space follows the title, except in a text that came whole, with no title. */
export function passagesOf({ text, titleLength }: DocumentRecord) {
  const slice = codePointSlicer(text);
  const abstractStart = titleLength === 0 && /^\S/.test(text) ? 0 : titleLength + 1;
  return { title: slice(0, titleLength), abstract: slice(abstractStart), abstractStart };
}

/** The track's scorer ranks by confidence, negated for a "no", so a "no" carries the confidence of being irrelevant. */
export function triageOf({ status, relevance }: Pick<DocumentRecord, 'status' | 'relevance'>) {
  const relevant = status === 'pairs' || status === 'no-pairs';
  const probability = relevance ?? Number(relevant);
  return { relevant, confidence: roundScore(relevant ? probability : 1 - probability) };
}

/** A gene that no index describes goes by its id. */
export function geneOf(record: DocumentRecord, geneId: string): GeneSummary {
  return record.genes[geneId] ?? { symbol: geneId, taxId: null, species: null, uniprot: null };
}
