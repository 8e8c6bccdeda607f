/** A range of `Document.text` in UTF-16 units, end excluded. Writers convert to code points. */
export interface Span {
  start: number;
  end: number;
}

export const STATUSES = ['pairs', 'no-pairs', 'not-relevant', 'no-abstract', 'not-found', 'failed'] as const;
export type Status = (typeof STATUSES)[number];

export interface Citation {
  year?: number;
  journal?: string;
  firstAuthor?: string;
  retracted?: boolean;
}

/** A gene as NCBI describes it. */
export interface GeneRecord {
  id: string;
  taxId: string;
  symbol: string;
  synonyms: string[];
  description: string;
}

/** What is known about a PMID apart from its text. */
export interface Links {
  /** Gene ids that NCBI Gene links to the paper. */
  genes: string[];
  /** Gene ids that PubTator found in the paper. */
  pubtator: string[];
  /** NCBI's records of the linked genes that the local index lacks. */
  records?: GeneRecord[];
}

/** How a mention got its gene id. */
export interface Resolution {
  by: 'gene-link' | 'pubtator' | 'text';
  /** The gene's name that matched the mention. */
  name: string;
  /** From 0 to 1. The paper's rule is always sure of itself. */
  confidence: number;
}

export interface Mention extends Span {
  text: string;
  kind: 'gene' | 'family' | 'domain';
  /** `repeat`: the same name was tagged elsewhere in the abstract. */
  source: 'model' | 'lexicon' | 'repeat';
  /** The tagger's probability that this is a gene, where it was asked. */
  score?: number;
  geneId: string | null;
  resolution?: Resolution;
}

export interface Mutation extends Span {
  text: string;
  hgvs: string | null;
  geneId: string | null;
}

/** What outputs say about a gene, carried along so that later stages need no index. */
export interface GeneSummary {
  symbol: string;
  taxId: string | null;
  species: string | null;
  uniprot: string | null;
}

/** A PSI-MI term for what a mutation does to an interaction. */
export interface Effect {
  id: string;
  name: string;
}

export interface Pair {
  /** The numerically smaller id; equal to `geneB` for a protein that binds itself. */
  geneA: string;
  geneB: string;
  score: number;
  /** The windows that drove the classifier, strongest first. */
  phrases?: Span[];
  /** The best supporting sentences, best first. */
  evidence?: Span[];
  mutatedGene?: string | null;
  mutations?: Mutation[];
  effect?: Effect;
}

/** One input on its way through the stages. Plain JSON, so that it can cross threads and queues. */
export interface Document {
  id: string;
  /** Set where the id is a PMID, so that links may be looked up. */
  pmid?: string;
  /** The title, a space and the abstract. Empty until a bare PMID is fetched. */
  text: string;
  titleLength: number;
  /** What a reference list says of a PMID that is still to be fetched. It stands in for PubMed's text offline. */
  listed?: { title: string; abstract: string };
  citation?: Citation;
  links?: Links;
  /** Unset while stages remain. Stages pass a document that has a status through untouched. */
  status?: Status;
  reason?: string;
  /** NCBI could not be reached for the text or the links, as `reason` says, so a later try may do better. */
  retryable?: boolean;
  relevance?: number;
  /** In text order, never overlapping. */
  mentions: Mention[];
  mutations: Mutation[];
  genes: Record<string, GeneSummary>;
  /** Best first. */
  pairs: Pair[];
}

export function isPmid(id: string): boolean {
  return /^[1-9]\d{0,8}$/.test(id);
}

/** With neither title nor abstract, this is a request to fetch the PMID. */
export function createDocument(id: string, title = '', abstract = ''): Document {
  return {
    id,
    ...(isPmid(id) && { pmid: id }),
    text: title || abstract ? `${title} ${abstract}` : '',
    titleLength: title.length,
    mentions: [],
    mutations: [],
    genes: {},
    pairs: [],
  };
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}
