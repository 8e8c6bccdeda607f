import { createDocument, type Document, type GeneRecord, type Links } from '../document/document.ts';
import type { Answers, NcbiClient } from '../ncbi/client.ts';
import { NcbiError } from '../ncbi/errors.ts';
import type { Settings } from './settings.ts';

export interface FetchSources {
  /** Unset: offline. */
  ncbi?: NcbiClient;
  index: { has(geneId: string): boolean; linksOf(pmid: string): Links | undefined };
}

/** A genome project links thousands of genes, whose names would take longer to fetch than the rest of a batch. */
const MOST_RECORDS_A_PAPER = 500;

type WithPmid = Document & { pmid: string };
const isOpen = (document: Document): document is WithPmid => !document.status && document.pmid !== undefined;
const answerOf = <Value>(answer: Value | NcbiError) => (answer instanceof NcbiError ? undefined : answer);

function withoutNcbi({ listed, ...document }: Document): Document {
  if (document.status || document.text) return document;
  if (document.pmid && !listed) {
    return { ...document, status: 'failed', reason: 'the input gives only a PMID, and the run is offline' };
  }
  const { text, titleLength } = createDocument(document.id, listed?.title, listed?.abstract);
  return { ...document, text, titleLength, ...(!text && { status: 'no-abstract' }) };
}

function withArticle({ listed, ...document }: Document, article: Document | null | NcbiError): Document {
  // The user's own text stands. PubMed adds only what that cannot know, such as a retraction.
  if (document.text) {
    const citation = answerOf(article)?.citation;
    return citation ? { ...document, citation } : document;
  }
  if (article instanceof NcbiError) {
    return { ...document, status: 'failed', reason: article.message, retryable: article.retryable };
  }
  if (article) return { ...article, id: document.id };
  return { ...document, status: 'not-found', reason: 'PubMed has no record with this PMID' };
}

async function fetchTexts(documents: Document[], ncbi: NcbiClient, settings: Settings): Promise<Document[]> {
  const wanted = documents.filter(isOpen).filter(({ text, citation }) => !text || (settings.useLinks && !citation));
  const articles = await ncbi.articles(wanted.map(({ pmid }) => pmid));
  return documents.map((document) => {
    const article = isOpen(document) ? articles.get(document.pmid) : undefined;
    return article === undefined ? withoutNcbi(document) : withArticle(document, article);
  });
}

async function fetchLinks(documents: Document[], ncbi: NcbiClient, { index }: FetchSources, settings: Settings) {
  const pmids = documents.filter(isOpen).map(({ pmid }) => pmid);
  const [genes, pubtator] = await Promise.all([ncbi.geneLinks(pmids), ncbi.pubtatorGenes(pmids)]);
  const idsOf = (answers: Answers<string[]>, pmid: string) => answerOf(answers.get(pmid));
  const unknownGenes = (pmid: string) =>
    [...new Set([...(idsOf(pubtator, pmid) ?? []), ...(idsOf(genes, pmid) ?? [])])]
      .filter((id) => !index.has(id))
      .slice(0, MOST_RECORDS_A_PAPER);
  const records = await ncbi.geneRecords(pmids.flatMap(unknownGenes));

  return documents.map((document): Document => {
    if (!isOpen(document)) return document;
    const { pmid } = document;
    const answers = unknownGenes(pmid).map((id) => records.get(id));
    const known = answers.map(answerOf).filter((record): record is GeneRecord => Boolean(record));
    const links = {
      genes: idsOf(genes, pmid) ?? index.linksOf(pmid)?.genes ?? [],
      pubtator: idsOf(pubtator, pmid) ?? index.linksOf(pmid)?.pubtator ?? [],
      ...(known.length > 0 && { records: known }),
    };
    const fault = [genes.get(pmid), pubtator.get(pmid), ...answers].find((answer) => answer instanceof NcbiError);
    if (!fault) return { ...document, links };
    // The default method can do without links. The paper's cannot, and its "no pairs" would be false.
    const { message, retryable } = fault;
    return settings.method === 'paper'
      ? { ...document, status: 'failed', reason: message, retryable }
      : { ...document, links, reason: `analysed without some gene links: ${message}`, retryable };
  });
}

/**
 * Gives each document its text, citation and gene links. One that NCBI could not serve comes back with a `reason`,
 * and is `retryable` where a later try may help. Only a refused API key throws.
 */
export async function fetchDocuments(
  documents: Document[],
  sources: FetchSources,
  settings: Settings,
): Promise<Document[]> {
  const { ncbi, index } = sources;
  const withText = ncbi ? await fetchTexts(documents, ncbi, settings) : documents.map(withoutNcbi);
  if (!settings.useLinks) return withText;
  if (ncbi) return fetchLinks(withText, ncbi, sources, settings);
  return withText.map((document) => {
    const links = isOpen(document) ? index.linksOf(document.pmid) : undefined;
    return links ? { ...document, links } : document;
  });
}
