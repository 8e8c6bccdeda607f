import { useMemo, useState } from 'preact/hooks';
import type { Status } from '../../../document/document.ts';
import { type DocumentRecord, passagesOf } from '../../writers/record.ts';
import { AbstractView } from './abstract-view.tsx';
import { Choice, SearchBox } from './filter-bar.tsx';
import { count, STATUS_LABELS } from './labels.ts';
import { Paper } from './links.tsx';
import { usePaging } from './paging.tsx';
import { matchesSearch } from './rows.ts';

const UNTITLED_LENGTH = 120;

function Entry({ record }: { record: DocumentRecord }) {
  const [open, setOpen] = useState(false);
  const { title, abstract } = passagesOf(record);
  return (
    <li class={open ? 'open' : undefined}>
      <div class="entry">
        <div>
          <Paper record={record} />
        </div>
        <div class="quote">
          {record.text && (
            <button type="button" class="plain toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
              {title || `${abstract.slice(0, UNTITLED_LENGTH)}…`}
            </button>
          )}
          <small>{record.reason}</small>
        </div>
        <span class={`badge ${record.status}`}>{STATUS_LABELS[record.status]}</span>
      </div>
      {open && <AbstractView record={record} pairs={record.pairs} />}
    </li>
  );
}

interface Props {
  documents: DocumentRecord[];
  status: Status | '';
  onStatus(status: Status | ''): void;
}

/** Every abstract on the page, those without a pair included. */
export function AbstractList({ documents, status, onStatus }: Props) {
  const [search, setSearch] = useState('');
  const shown = useMemo(
    () => documents.filter((record) => (!status || record.status === status) && matchesSearch(search, record)),
    [documents, status, search],
  );
  const { visible, more } = usePaging(shown);
  return (
    <>
      <search class="filters">
        <SearchBox value={search} onChange={setSearch} />
        <Choice
          label="Status"
          value={status}
          options={Object.entries(STATUS_LABELS)}
          onChange={(chosen) => onStatus(chosen as Status | '')}
        />
      </search>
      <div class="toolbar">
        <output>{count(shown.length, 'abstract')}</output>
      </div>
      <ul class="abstracts" aria-label="Abstracts">
        {visible.map((record) => (
          <Entry key={record.id} record={record} />
        ))}
      </ul>
      {more}
    </>
  );
}
