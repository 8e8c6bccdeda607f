import { distinctMutations } from '../../../mutations/identity.ts';
import { type DocumentRecord, geneOf, type PairRecord, passagesOf } from '../../writers/record.ts';
import { GeneTable } from './gene-table.tsx';
import { MarkedText } from './marked-text.tsx';

function MutationTable({ record }: { record: DocumentRecord }) {
  return (
    <table class="facts" aria-label="Mutations">
      <thead>
        <tr>
          <th>Mutation</th>
          <th>In</th>
          <th>HGVS</th>
        </tr>
      </thead>
      <tbody>
        {distinctMutations(record.mutations).map(({ text, hgvs, geneId }) => (
          <tr key={`${geneId} ${hgvs} ${text}`}>
            <td>{text}</td>
            <td>{geneId ? geneOf(record, geneId).symbol : <span class="muted">not stated</span>}</td>
            <td>{hgvs}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** An abstract marked up for some of its pairs, beside its genes and mutations. */
export function AbstractView({ record, pairs }: { record: DocumentRecord; pairs: PairRecord[] }) {
  const { text, titleLength, reason, relevance, mentions, mutations } = record;
  const { abstractStart } = passagesOf(record);
  const marked = (start: number, end: number) => (
    <MarkedText record={record} span={{ start, end }} pairs={pairs} withEvidence />
  );
  return (
    <div class="abstract">
      <article>
        {titleLength > 0 && <h2>{marked(0, titleLength)}</h2>}
        <p>{marked(abstractStart, Math.max(text.length, abstractStart))}</p>
        {reason && <p class="notice">{reason}</p>}
        <p class="legend">
          {pairs.length > 0 && (
            <>
              <mark class="evidence">evidence</mark> <mark class="phrase">drove the score</mark>{' '}
              <mark class="partner">partner</mark> <mark class="gene">other gene</mark>{' '}
              <mark class="unresolved">no gene id</mark> <mark class="mutation">mutation</mark>{' '}
            </>
          )}
          {relevance !== null && <span class="muted">relevance {relevance.toFixed(2)}</span>}
        </p>
      </article>
      <div>
        {mentions.length > 0 && <GeneTable record={record} />}
        {mutations.length > 0 && <MutationTable record={record} />}
      </div>
    </div>
  );
}
