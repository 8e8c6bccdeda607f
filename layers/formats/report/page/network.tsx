import { useMemo } from 'preact/hooks';
import { EFFECT_LABELS } from '../../../mutations/effects.ts';
import { count, effectClass, number } from './labels.ts';
import { type Edge, layOutNetwork, type Node } from './network-layout.ts';
import type { Row } from './rows.ts';

const NARROW_SCREEN = 760;
const MIXED = 'mixed';
/** The picture shrinks to fit, but no further than keeps its labels legible. */
const SMALLEST_SCALE = 0.7;

function EdgeLine({ edge: { source, target, papers, effects } }: { edge: Edge }) {
  const [effect = 'unstated'] = effects.size > 1 ? [MIXED] : effects;
  const line = source === target ? 'c-34 -40 34 -40 0 0' : `L${target.x} ${target.y}`;
  return (
    <path class={effectClass(effect)} d={`M${source.x} ${source.y}${line}`} stroke-width={2 + 1.5 * Math.log2(papers)}>
      <title>
        {source.symbol} – {target.symbol}: {count(papers, 'paper')}, {[...effects].join(', ') || effect}
      </title>
    </path>
  );
}

function GeneNode({ node, onGene }: { node: Node; onGene(gene: string): void }) {
  const radius = 4 + 2 * Math.sqrt(node.degree);
  const choose = (event: Event) => {
    event.preventDefault();
    onGene(node.id);
  };
  return (
    // biome-ignore lint/a11y/useValidAnchor: SVG has no button, and a link is what the keyboard can reach.
    <a href="#pairs" aria-label={`Pairs of ${node.symbol}`} onClick={choose}>
      <title>{[node.symbol, node.species].filter(Boolean).join(', ')}</title>
      <circle cx={node.x} cy={node.y} r={radius} />
      <text x={node.x} y={node.y + radius + 13}>
        {node.symbol}
      </text>
    </a>
  );
}

export function Network({ rows, onGene }: { rows: Row[]; onGene(gene: string): void }) {
  const { nodes, edges, allEdges, box } = useMemo(() => layOutNetwork(rows, innerWidth > NARROW_SCREEN), [rows]);
  return (
    <figure>
      <figcaption>
        <p class="legend">
          {[...EFFECT_LABELS, MIXED].map((label) => (
            <span key={label} class={`badge ${effectClass(label)}`}>
              {label}
            </span>
          ))}
        </p>
        <p class="muted">
          Thicker lines have more papers. Choose a gene to see its pairs.
          {edges.length < allEdges &&
            ` These are the ${edges.length} best-supported of ${number(allEdges)} interactions; filter to see others.`}
        </p>
      </figcaption>
      <div class="network">
        <svg
          aria-label="Interaction network"
          viewBox={`0 0 ${box.width} ${box.height}`}
          style={{ maxWidth: `${box.width * 1.15}px`, minWidth: `${box.width * SMALLEST_SCALE}px` }}
        >
          {edges.map((edge) => (
            <EdgeLine key={`${edge.source.id} ${edge.target.id}`} edge={edge} />
          ))}
          {nodes.map((node) => (
            <GeneNode key={node.id} node={node} onGene={onGene} />
          ))}
        </svg>
      </div>
    </figure>
  );
}
