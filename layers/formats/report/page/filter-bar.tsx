import { useMemo } from 'preact/hooks';
import { EFFECT_LABELS } from '../../../mutations/effects.ts';
import { PAIRS_HEADER, pairRow } from '../../writers/pairs-tsv.ts';
import { geneOf } from '../../writers/record.ts';
import type { Filters, Row } from './rows.ts';

const distinct = (values: string[]): string[] => [...new Set(values)].sort();

interface ChoiceProps {
  label: string;
  value: string;
  options: (readonly [value: string, label: string])[];
  onChange(value: string): void;
}

export function Choice({ label, value, options, onChange }: ChoiceProps) {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">Any</option>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function SearchBox({ value, onChange }: Pick<ChoiceProps, 'value' | 'onChange'>) {
  return (
    <label class="search">
      Search
      <input
        type="search"
        placeholder="Words, mutations, PMIDs"
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function FilterBar({
  rows,
  filters,
  onChange,
}: {
  rows: Row[];
  filters: Filters;
  onChange(next: Filters): void;
}) {
  const set = (change: Partial<Filters>) => onChange({ ...filters, ...change });
  const species = useMemo(() => distinct(rows.flatMap((row) => row.species)), [rows]);
  const symbols = useMemo(() => {
    const all = rows.flatMap(({ record, pair }) => [pair.geneA, pair.geneB].map((id) => geneOf(record, id).symbol));
    return distinct(all).map((symbol) => <option key={symbol} value={symbol} />);
  }, [rows]);
  return (
    <search class="filters">
      <SearchBox value={filters.search} onChange={(search) => set({ search })} />
      <label>
        Gene
        <input
          list="symbols"
          placeholder="Symbol or id"
          value={filters.gene}
          onInput={(event) => set({ gene: event.currentTarget.value })}
        />
      </label>
      <datalist id="symbols">{symbols}</datalist>
      <Choice
        label="Species"
        value={filters.species}
        options={species.map((name) => [name, name])}
        onChange={(name) => set({ species: name })}
      />
      <Choice
        label="Effect"
        value={filters.effect}
        options={EFFECT_LABELS.map((label) => [label, label])}
        onChange={(effect) => set({ effect })}
      />
      <label>
        Score at least {filters.minScore.toFixed(2)}
        <input
          type="range"
          min="0"
          max="1"
          step="0.01"
          value={filters.minScore}
          onInput={(event) => set({ minScore: event.currentTarget.valueAsNumber })}
        />
      </label>
    </search>
  );
}

/** Saves rows exactly as pairs.tsv has them. */
export function DownloadButton({ rows }: { rows: Row[] }) {
  const download = () => {
    const lines = [PAIRS_HEADER, ...rows.map(({ pair, record }) => pairRow(pair, record))];
    const href = URL.createObjectURL(new Blob(lines, { type: 'text/tab-separated-values' }));
    Object.assign(document.createElement('a'), { href, download: 'pairs-filtered.tsv' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <button type="button" class="download" disabled={rows.length === 0} onClick={download}>
      Download these rows
    </button>
  );
}
