import { useState } from 'preact/hooks';
import { number } from './labels.ts';

const PAGE_SIZE = 50;

/** The first items of a list, and a button for more. A new list starts short again. */
export function usePaging<T>(items: T[]) {
  const [asked, setAsked] = useState({ items, length: PAGE_SIZE });
  const length = asked.items === items ? asked.length : PAGE_SIZE;
  const more = length < items.length && (
    <button type="button" class="more" onClick={() => setAsked({ items, length: length + PAGE_SIZE })}>
      Show more ({number(items.length - length)} left)
    </button>
  );
  return { visible: items.slice(0, length), more };
}
