import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { EffectLabel } from '../../../mutations/effects.ts';
import { geneOf } from '../../writers/record.ts';
import type { Row } from './rows.ts';

export interface Node {
  id: string;
  symbol: string;
  species: string | null;
  degree: number;
  x: number;
  y: number;
}

export interface Edge {
  source: Node;
  target: Node;
  papers: number;
  score: number;
  /** The stated effects. */
  effects: Set<EffectLabel>;
}

const MOST_EDGES = 120;
const TICKS = 300;
/** Room for a label or a loop at the picture's edge. */
const MARGIN = 50;

function edgesOf(rows: Row[]): Edge[] {
  const nodes = new Map<string, Node>();
  const edges = new Map<string, Edge>();
  for (const { record, pair, effect } of rows) {
    const [source, target] = [pair.geneA, pair.geneB].map((id) => {
      const { symbol, species } = geneOf(record, id);
      // The simulation gives a starting place to a node whose own is not a number.
      if (!nodes.has(id)) nodes.set(id, { id, symbol, species, degree: 0, x: Number.NaN, y: Number.NaN });
      return nodes.get(id) as Node;
    });
    const key = `${source.id} ${target.id}`;
    const edge = edges.get(key) ?? { source, target, papers: 0, score: 0, effects: new Set() };
    edges.set(key, edge);
    edge.papers++;
    edge.score = Math.max(edge.score, pair.score);
    if (effect !== 'unstated') edge.effects.add(effect);
  }
  return [...edges.values()].sort((a, b) => b.papers - a.papers || b.score - a.score);
}

/** Places the best-supported interactions, in a picture that is wide or tall. */
export function layOutNetwork(rows: Row[], wide: boolean) {
  const all = edgesOf(rows);
  const edges = all.slice(0, MOST_EDGES);
  const ends = edges.flatMap(({ source, target }) => [source, target]);
  for (const node of ends) node.degree++;
  const nodes = [...new Set(ends)];
  forceSimulation(nodes)
    .force('link', forceLink(edges.filter(({ source, target }) => source !== target)).distance(70))
    .force('charge', forceManyBody().strength(-200))
    .force('collide', forceCollide(28))
    .force('x', forceX().strength(wide ? 0.09 : 0.25))
    .force('y', forceY().strength(wide ? 0.16 : 0.08))
    .stop()
    .tick(TICKS);
  const extent = (axis: 'x' | 'y') => {
    const values = nodes.map((node) => node[axis]);
    return [Math.min(...values) - MARGIN, Math.max(...values) - Math.min(...values) + 2 * MARGIN];
  };
  const [[left, width], [top, height]] = [extent('x'), extent('y')];
  return { nodes, edges, allEdges: all.length, box: { left, top, width, height } };
}
