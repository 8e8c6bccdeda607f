import { createDocument, isPmid } from '../../document/document.ts';
import { type AnnotatedDocument, type Annotation, splitIds, unitOffsets } from './annotation.ts';
import { inputError } from './source.ts';

export type Infons = Record<string, unknown>;

export interface BiocRelation {
  infons?: Infons;
}

export interface BiocPassage {
  offset?: number;
  text?: string;
  infons?: Infons;
  sentences?: BiocPassage[];
  annotations?: { text?: string; infons?: Infons; locations?: { offset: number; length: number }[] }[];
  relations?: BiocRelation[];
}

/** BioC's document as its JSON form spells it. The XML form is read into the same shape. */
export interface BiocDocument {
  id?: string | number;
  /** PubTator3 adds this. */
  pmid?: string | number;
  infons?: Infons;
  passages?: BiocPassage[];
  relations?: BiocRelation[];
}

const ID_INFON = /^(identifier|ncbi gene)$/i;

function annotationsOf(passage: BiocPassage, textStart: number): Annotation[] {
  const toUnits = unitOffsets(passage.text ?? '');
  const place = (offset: number) => textStart + toUnits(offset - Number(passage.offset ?? 0));
  return (passage.annotations ?? []).flatMap(({ text = '', infons = {}, locations = [] }) => {
    const [first, last] = [locations[0], locations.at(-1)];
    if (!last) return [];
    const ids = Object.entries(infons).find(([key]) => ID_INFON.test(key))?.[1];
    const [start, end] = [place(Number(first.offset)), place(Number(last.offset) + Number(last.length))];
    return { start, end, text, type: String(infons.type ?? ''), ids: splitIds(String(ids ?? '')) };
  });
}

/** The track's scorer takes every infon whose name starts with "gene" for a member. */
function pairOf({ infons = {} }: BiocRelation): [string, string][] {
  const members = Object.entries(infons).flatMap(([key, id]) => (/^gene/i.test(key) ? String(id).trim() : []));
  return members.length === 2 ? [[members[0], members[1]]] : [];
}

/** The first passage is the title, unless it calls itself an abstract. All the others make the abstract. */
export function fromBioc(bioc: BiocDocument, name: string, line: number): AnnotatedDocument {
  const { infons, passages = [], relations } = bioc;
  const id = String(bioc.id ?? bioc.pmid ?? '').trim();
  if (!id) throw inputError(name, line, 'the BioC document has no id');

  const parts = passages.flatMap((passage) =>
    passage.text || !passage.sentences?.length ? passage : passage.sentences,
  );
  if (/^abstract/i.test(String(passages[0]?.infons?.type))) parts.unshift({});
  const [title, ...rest] = parts.map(({ text }) => text ?? '');
  const document = createDocument(id, title, rest.join(' '));
  // A full text goes by its PMC number, which looks like a PMID.
  const pmid = String(bioc.pmid ?? passages[0]?.infons?.['article-id_pmid'] ?? '');
  if (isPmid(pmid)) document.pmid = pmid;
  else if (passages[0]?.infons?.['article-id_pmc']) delete document.pmid;

  let textStart = 0;
  const annotations = parts.flatMap((part) => {
    const found = annotationsOf(part, textStart);
    textStart += (part.text ?? '').length + 1;
    return found;
  });
  const confidence = Number.parseFloat(String(infons?.confidence));
  return {
    document,
    annotations,
    relations: [...(relations ?? []), ...passages.flatMap((passage) => passage.relations ?? [])].flatMap(pairOf),
    ...(infons?.relevant !== undefined && { relevant: /^(yes|true)$/i.test(String(infons.relevant).trim()) }),
    ...(Number.isFinite(confidence) && { confidence }),
  };
}
