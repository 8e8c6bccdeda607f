import type { Mention } from '../../../document/document.ts';
import { type DocumentRecord, geneOf } from '../../writers/record.ts';
import { ExternalLink, GeneLink } from './links.tsx';

const FOUND_BY = { model: 'tagger', lexicon: 'lexicon', repeat: 'same name elsewhere' };
const RESOLVED_BY = { 'gene-link': 'NCBI’s gene links', pubtator: 'PubTator', text: 'the text' };
const UNRESOLVED = { gene: 'no gene fitted', family: 'a family, not one gene', domain: 'a domain, not one gene' };

/** In the order they first appear. */
function groupedBy(mentions: Mention[], keyOf: (mention: Mention) => string): Mention[][] {
  const groups = new Map<string, Mention[]>();
  for (const mention of mentions) {
    const key = keyOf(mention);
    if (!groups.get(key)?.push(mention)) groups.set(key, [mention]);
  }
  return [...groups.values()];
}

function GeneRow({ record, mentions }: { record: DocumentRecord; mentions: Mention[] }) {
  const [{ kind, geneId }] = mentions;
  const names = groupedBy(mentions, ({ text }) => text).map(
    (same) => same[0].text + (same.length > 1 ? `\u00a0×${same.length}` : ''),
  );
  const [resolution] = mentions
    .flatMap(({ resolution }) => resolution ?? [])
    .sort((a, b) => b.confidence - a.confidence);
  const gene = geneId ? geneOf(record, geneId) : undefined;
  return (
    <tr>
      <td>
        {names.join(', ')}
        <small>by {[...new Set(mentions.map(({ source }) => FOUND_BY[source]))].join(', ')}</small>
      </td>
      <td>
        {geneId ? <GeneLink record={record} geneId={geneId} /> : <span class="muted">none</span>}{' '}
        <span class="muted">{geneId}</span>
        <small>
          <i>{gene?.species}</i>{' '}
          {gene?.uniprot && (
            <ExternalLink base="https://www.uniprot.org/uniprotkb/" id={gene.uniprot}>
              {gene.uniprot}
            </ExternalLink>
          )}
        </small>
      </td>
      <td>
        {resolution && (
          <>
            {RESOLVED_BY[resolution.by]}
            <small>
              as “{resolution.name}”, {resolution.confidence.toFixed(2)}
            </small>
          </>
        )}
        {!geneId && <span class="muted">{UNRESOLVED[kind]}</span>}
      </td>
    </tr>
  );
}

/** How each gene was found and resolved, and then the names that got no gene. */
export function GeneTable({ record }: { record: DocumentRecord }) {
  // The tagger may take "R175H" for a name.
  const isMutation = (mention: Mention) => record.mutations.some(({ text }) => text === mention.text);
  const resolved = record.mentions.filter(({ geneId }) => geneId);
  const others = record.mentions.filter((mention) => !mention.geneId && !isMutation(mention));
  return (
    <table class="facts" aria-label="Genes">
      <thead>
        <tr>
          <th>Found</th>
          <th>Gene</th>
          <th>Resolved from</th>
        </tr>
      </thead>
      <tbody>
        {groupedBy([...resolved, ...others], ({ geneId, kind }) => geneId ?? kind).map((mentions) => (
          <GeneRow key={mentions[0].start} record={record} mentions={mentions} />
        ))}
      </tbody>
    </table>
  );
}
