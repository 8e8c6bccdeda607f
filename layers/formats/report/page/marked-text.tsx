import type { Mention, Span } from '../../../document/document.ts';
import { codePointSlicer } from '../../writers/code-points.ts';
import { type DocumentRecord, geneOf, type PairRecord } from '../../writers/record.ts';

interface Props {
  record: DocumentRecord;
  /** The part of the text to show. */
  span: Span;
  /** The pairs whose partners stand out. */
  pairs: PairRecord[];
  /** Also mark those pairs' evidence sentences, the classifier's phrases, and names that got no gene. */
  withEvidence?: boolean;
}

interface Mark extends Span {
  kind: string;
  title?: string;
}

function marksOf({ record, pairs, withEvidence }: Props): Mark[] {
  const partners = new Set(pairs.flatMap(({ geneA, geneB }) => [geneA, geneB]));
  const geneMark = ({ start, end, geneId }: Mention): Mark => ({
    start,
    end,
    kind: geneId ? (partners.has(geneId) ? 'partner' : 'gene') : 'unresolved',
    title: geneId ? `${geneOf(record, geneId).symbol}, gene ${geneId}` : 'No gene id',
  });
  const supporting = (withEvidence ? pairs : []).flatMap((pair) => [
    ...pair.evidence.map((span) => ({ ...span, kind: 'evidence' })),
    ...pair.phrases.map((span) => ({ ...span, kind: 'phrase' })),
  ]);
  const mutations = record.mutations.map(({ start, end, hgvs }) => ({
    start,
    end,
    kind: 'mutation',
    title: hgvs ?? '',
  }));
  const mentions = record.mentions.filter(({ geneId }) => geneId || withEvidence);
  return [...mutations, ...mentions.map(geneMark), ...supporting];
}

/** Marks overlap, so the text is cut wherever one starts or ends, and each piece takes all that cover it. */
export function MarkedText(props: Props) {
  const { start, end } = props.span;
  const slice = codePointSlicer(props.record.text);
  const marks = marksOf(props).filter((mark) => mark.start < end && start < mark.end);
  const edges = marks.flatMap((mark) => [Math.max(start, mark.start), Math.min(end, mark.end)]);
  const cuts = [...new Set([start, end, ...edges])].sort((a, b) => a - b);
  return (
    <>
      {cuts.slice(1).map((to, index) => {
        const from = cuts[index];
        const covering = marks.filter((mark) => mark.start <= from && to <= mark.end);
        if (covering.length === 0) return slice(from, to);
        return (
          <mark key={from} class={covering.map(({ kind }) => kind).join(' ')} title={covering[0].title || undefined}>
            {slice(from, to)}
          </mark>
        );
      })}
    </>
  );
}
