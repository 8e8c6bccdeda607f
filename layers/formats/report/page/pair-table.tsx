import { useState } from 'preact/hooks';
import { mutationLabels } from '../../../mutations/identity.ts';
import { geneOf } from '../../writers/record.ts';
import { AbstractView } from './abstract-view.tsx';
import { effectClass } from './labels.ts';
import { GeneLink, Paper } from './links.tsx';
import { MarkedText } from './marked-text.tsx';
import { usePaging } from './paging.tsx';
import type { Order, Row } from './rows.ts';

const COLUMNS: { label: string; order?: Order }[] = [
  { label: 'Pair', order: 'name' },
  { label: 'Mutated' },
  { label: 'Effect' },
  { label: 'Evidence' },
  { label: 'Paper', order: 'year' },
  { label: 'Score', order: 'score' },
];

function PairRow({ row: { record, pair, effect, name, species } }: { row: Row }) {
  const [open, setOpen] = useState(false);
  return (
    <tbody class={open ? 'open' : undefined}>
      <tr class="pair">
        <th scope="row">
          <GeneLink record={record} geneId={pair.geneA} /> – <GeneLink record={record} geneId={pair.geneB} />
          <small>
            <i>{species.join(', ')}</i>
          </small>
        </th>
        <td class="mutated">
          {pair.mutatedGene ? geneOf(record, pair.mutatedGene).symbol : <span class="muted">not stated</span>}
          <small>{mutationLabels(pair.mutations).join(', ')}</small>
        </td>
        <td class="effect">
          <span class={`badge ${effectClass(effect)}`} title={`${pair.effect.id} ${pair.effect.name}`}>
            {effect}
          </span>
        </td>
        <td class="quote">
          {pair.evidence[0] && <MarkedText record={record} span={pair.evidence[0]} pairs={[pair]} />}{' '}
          <button
            type="button"
            class="plain toggle"
            aria-expanded={open}
            aria-label={`Abstract for ${name} in ${record.id}`}
            onClick={() => setOpen(!open)}
          >
            Abstract
          </button>
        </td>
        <td class="paper">
          <Paper record={record} />
        </td>
        <td class="score">
          {pair.score.toFixed(2)}
          <span class="bar" style={{ '--score': pair.score }} />
        </td>
      </tr>
      {open && (
        <tr>
          <td colSpan={COLUMNS.length}>
            <AbstractView record={record} pairs={[pair]} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function PairTable({ rows, order, onOrder }: { rows: Row[]; order: Order; onOrder(order: Order): void }) {
  const { visible, more } = usePaging(rows);
  const direction = order === 'name' ? 'ascending' : 'descending';
  return (
    <>
      <table class="pairs" aria-label="Pairs">
        <thead>
          <tr>
            {COLUMNS.map(({ label, order: own }) => (
              <th key={label} scope="col" aria-sort={own && (own === order ? direction : 'none')}>
                {own ? (
                  <button type="button" title={`Sort by ${own}`} onClick={() => onOrder(own)}>
                    {label}
                  </button>
                ) : (
                  label
                )}
              </th>
            ))}
          </tr>
        </thead>
        {visible.map((row) => (
          <PairRow key={row.key} row={row} />
        ))}
      </table>
      {more}
    </>
  );
}
