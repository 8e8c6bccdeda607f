import { useMemo, useRef, useState } from 'preact/hooks';
import type { Status } from '../../../document/document.ts';
import type { ReportData } from '../report-data.ts';
import { AbstractList } from './abstract-list.tsx';
import { DownloadButton, FilterBar } from './filter-bar.tsx';
import { count, number, STATUS_LABELS } from './labels.ts';
import { Network } from './network.tsx';
import { PairTable } from './pair-table.tsx';
import { filterRows, NO_FILTERS, ORDERS, type Order, rowsOf } from './rows.ts';

const VIEWS = ['Pairs', 'Network', 'Abstracts'] as const;

const withoutFolders = (input: string) => (/^(query|https?):/.test(input) ? input : input.replace(/.*[/\\]/, ''));

function LeftOut({ summary, documents, pairs }: ReportData & { pairs: number }) {
  if (documents.length === summary.documents) return null;
  return (
    <p class="notice" role="note">
      To stay quick, this page holds {number(documents.length)} of the run’s {count(summary.documents, 'abstract')} and{' '}
      {number(pairs)} of its {count(summary.pairs, 'pair')}: the best-scoring of each status. Search, filters, the
      network and the download cover only those. <code>pairs.tsv</code> and <code>documents.jsonl</code> have
      everything.
    </p>
  );
}

function Footer({ summary: { settings, versions } }: Pick<ReportData, 'summary'>) {
  const options = [
    `method ${settings.method}`,
    !settings.useLinks && 'text only',
    settings.assumeRelevant && 'no triage',
    settings.species && `taxon ${settings.species}`,
  ];
  return (
    <footer>
      <p>Found by text mining: check each pair against its evidence.</p>
      <p>
        ppim {versions.ppim} · {options.filter(Boolean).join(', ')} · models {versions.models} · gene index{' '}
        {versions.geneIndex}
      </p>
    </footer>
  );
}

export function App({ summary, documents }: ReportData) {
  const rows = useMemo(() => rowsOf(documents), [documents]);
  const [view, setView] = useState<(typeof VIEWS)[number]>(rows.length > 0 ? 'Pairs' : 'Abstracts');
  const [status, setStatus] = useState<Status | ''>('');
  const [filters, setFilters] = useState(NO_FILTERS);
  const [order, setOrder] = useState<Order>('score');
  const shown = useMemo(() => filterRows(rows, filters).sort(ORDERS[order]), [rows, filters, order]);

  const tabs = useRef<HTMLElement>(null);

  const showGene = (gene: string) => {
    setFilters({ ...filters, gene });
    setView('Pairs');
    // The node that had the focus is about to go.
    tabs.current?.querySelector('button')?.focus();
  };
  const showStatus = (chosen: Status) => {
    setStatus(chosen);
    setView('Abstracts');
  };

  return (
    <>
      <header>
        <div>
          <h1>Interactions affected by mutations</h1>
          <p class="muted">
            {count(summary.pairs, 'pair')} in {count(summary.documents, 'abstract')}
            {summary.inputs?.length ? ` · ${summary.inputs.slice(0, 3).map(withoutFolders).join(', ')}` : ''}
            {(summary.inputs?.length ?? 0) > 3 && ', …'}
          </p>
        </div>
        <ul class="counts" aria-label="Abstracts by status">
          {(Object.keys(STATUS_LABELS) as Status[]).map((each) => (
            <li key={each}>
              <button type="button" class={each} disabled={!summary.counts[each]} onClick={() => showStatus(each)}>
                <b>{number(summary.counts[each])}</b> {STATUS_LABELS[each]}
              </button>
            </li>
          ))}
        </ul>
      </header>
      <main>
        <LeftOut summary={summary} documents={documents} pairs={rows.length} />
        <nav aria-label="Views" ref={tabs}>
          {VIEWS.map((each) => (
            <button key={each} type="button" aria-current={each === view} onClick={() => setView(each)}>
              {each}
            </button>
          ))}
        </nav>
        {view === 'Abstracts' ? (
          <AbstractList documents={documents} status={status} onStatus={setStatus} />
        ) : (
          <>
            <FilterBar rows={rows} filters={filters} onChange={setFilters} />
            <div class="toolbar">
              <output>
                {shown.length < rows.length && `${number(shown.length)} of `}
                {count(rows.length, 'pair')}
              </output>
              {filters !== NO_FILTERS && (
                <button type="button" class="plain" onClick={() => setFilters(NO_FILTERS)}>
                  Clear filters
                </button>
              )}
              <DownloadButton rows={shown} />
            </div>
            {shown.length === 0 ? (
              <p class="empty">{rows.length > 0 ? 'No pair matches these filters.' : 'This run found no pairs.'}</p>
            ) : view === 'Pairs' ? (
              <PairTable rows={shown} order={order} onOrder={setOrder} />
            ) : (
              <Network rows={shown} onGene={showGene} />
            )}
          </>
        )}
      </main>
      <Footer summary={summary} />
    </>
  );
}
