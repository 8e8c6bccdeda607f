import type { Mention } from '../../../document/document.ts';
import { type DocumentRecord, geneOf } from '../../writers/record.ts';
import { ExternalLink, GeneLink } from './links.tsx';

const FOUND_BY = { model: 'tagger', lexicon: 'lexicon', repeat: 'same name elsewhere' };
const RESOLVED_BY = { 'gene-link': 'NCBI’s links for the paper', pubtator: 'PubTator', text: 'the text' };

/** The mentions of each name, in the order they first appear. */
function byName(mentions: Mention[]): Mention[][] {
  const groups = new Map<string, Mention[]>();
  for (const mention of mentions) {
    const key = `${mention.geneId} ${mention.text}`;
    if (!groups.get(key)?.push(mention)) groups.set(key, [mention]);
  }
  return [...groups.values()];
}

function GeneRow({ record, mentions }: { record: DocumentRecord; mentions: Mention[] }) {
  const [{ text, kind, geneId }] = mentions;
  const resolution = mentions.find((mention) => mention.resolution)?.resolution;
  const gene = geneId ? geneOf(record, geneId) : undefined;
  return (
    <tr>
      <td>
        {text} {mentions.length > 1 && <span class="muted">×{mentions.length}</span>}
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
        {!geneId && <span class="muted">{kind === 'gene' ? 'no gene fitted' : `a ${kind}, not one gene`}</span>}
      </td>
    </tr>
  );
}

/** How each gene was found and resolved. */
export function GeneTable({ record }: { record: DocumentRecord }) {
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
        {byName(record.mentions).map((mentions) => (
          <GeneRow key={mentions[0].start} record={record} mentions={mentions} />
        ))}
      </tbody>
    </table>
  );
}
