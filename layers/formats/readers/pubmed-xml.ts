import { type Citation, createDocument, type Document } from '../../document/document.ts';
import { inputError, type TextInput } from './source.ts';
import { find, findAll, readXmlRecords, textAt, textOf, type XmlElement } from './xml.ts';

const RETRACTED_PUBLICATION = 'D016441';
const BLOCK = /^(DispFormula|p|br|list|list-item)$/;
/** A superscript that is a word of its own (V600E, Kip1, flox), unlike a charge, a position or the "nd" of "2nd". */
const RAISED_WORD = /^\p{L}(.*\d|\p{L}{2})/u;

function mathText(node: XmlElement | string): string {
  // White space between MathML elements is layout, and an annotation repeats the formula in TeX.
  if (typeof node === 'string') return node.replace(/^[ \t\r\n]+$/, '');
  if (/annotation/.test(node.name)) return '';
  return /m(text|space)$/.test(node.name) ? textOf(node) || ' ' : node.children.map(mathText).join('');
}

function inlineText({ children }: XmlElement): string {
  let text = '';
  let endsInWord = false;
  for (const child of children) {
    let part: string;
    if (typeof child === 'string') part = child;
    else if (/(^|:)math$/.test(child.name)) part = mathText(child);
    else {
      part = inlineText(child);
      if (BLOCK.test(child.name)) part = ` ${part} `;
      // MEDLINE's plain text, on which the models were trained, writes BRAF(V600E); BRAFV600E would be one token.
      else if (child.name === 'sup' && endsInWord && RAISED_WORD.test(part)) part = `(${part})`;
    }
    text += part;
    if (part) endsInWord = /[\p{L}\p{N}]/u.test(part.slice(-1));
  }
  return text;
}

function plainText(element: XmlElement | undefined): string {
  return element
    ? inlineText(element)
        .replace(/[ \t\r\n]{2,}|[\t\r\n]/g, ' ')
        .trim()
    : '';
}

function abstractText(abstract: XmlElement | undefined): string {
  const sections = findAll(abstract, 'AbstractText').map((section) => {
    const [label, text] = [section.attributes.Label?.trim(), plainText(section)];
    return label && label !== 'UNLABELLED' ? `${label}: ${text}`.trimEnd() : text;
  });
  return sections.filter(Boolean).join(' ');
}

function citationOf(record: XmlElement, article: XmlElement | undefined): Citation {
  const date = find(article, 'Journal', 'JournalIssue', 'PubDate') ?? find(article, 'Book', 'PubDate');
  const year = /\d{4}/.exec(textAt(date, 'Year') || textAt(date, 'MedlineDate'))?.[0];
  const journal =
    textAt(article, 'Journal', 'ISOAbbreviation') ||
    textAt(article, 'Journal', 'Title') ||
    plainText(find(article, 'Book', 'BookTitle'));
  const author = find(article, 'AuthorList', 'Author');
  const firstAuthor = textAt(author, 'LastName') || textAt(author, 'CollectiveName');
  const types = [...findAll(article, 'PublicationTypeList', 'PublicationType'), ...findAll(article, 'PublicationType')];
  const notices = findAll(record, 'CommentsCorrectionsList', 'CommentsCorrections');
  return {
    ...(year && { year: Number(year) }),
    ...(journal && { journal }),
    ...(firstAuthor && { firstAuthor }),
    retracted:
      types.some(({ attributes }) => attributes.UI === RETRACTED_PUBLICATION) ||
      notices.some(({ attributes }) => attributes.RefType === 'RetractionIn'),
  };
}

function toDocument(element: XmlElement, name: string): Document {
  const record = find(element, 'MedlineCitation') ?? find(element, 'BookDocument');
  const pmid = textAt(record, 'PMID');
  if (!record || !pmid) throw inputError(name, element.line, 'the PubMed record has no PMID');

  const article = find(record, 'Article') ?? record;
  // An article that has no English title carries this placeholder.
  const englishTitle = plainText(find(article, 'ArticleTitle')).replace(/^\[Not Available\]\.?$/, '');
  const title =
    englishTitle || plainText(find(article, 'VernacularTitle')) || plainText(find(article, 'Book', 'BookTitle'));
  const otherAbstract = findAll(record, 'OtherAbstract').find(
    ({ attributes }) => (attributes.Language ?? 'eng') === 'eng',
  );
  const document = createDocument(pmid, title, abstractText(find(article, 'Abstract') ?? otherAbstract));
  return { ...document, citation: citationOf(record, article), ...(!document.text && { status: 'no-abstract' }) };
}

/** Articles, books and deletions, from efetch, PubMed's yearly baseline or its daily updates. */
export async function* readPubmedXml(input: Pick<TextInput, 'name' | 'chunks'>): AsyncIterable<Document> {
  const records = ['PubmedArticle', 'PubmedBookArticle', 'DeleteCitation', 'DeleteDocument'];
  for await (const element of readXmlRecords(input, records)) {
    if (!element.name.startsWith('Delete')) {
      yield toDocument(element, input.name);
      continue;
    }
    for (const pmid of findAll(element, 'PMID')) {
      yield { ...createDocument(textAt(pmid)), status: 'not-found', reason: 'PubMed has deleted this record' };
    }
  }
}
