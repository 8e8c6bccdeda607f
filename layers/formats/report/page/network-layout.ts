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
/** Room for a label or a loop around a cluster. */
const MARGIN = { x: 45, y: 40 };
const PAIR_WIDTH = 80;
const ROW_WIDTH = { wide: 1100, narrow: 400 };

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

const nodesOf = (edges: Edge[]): Node[] => [...new Set(edges.flatMap(({ source, target }) => [source, target]))];

/** The groups of edges that touch, largest first. */
function clustersOf(edges: Edge[]): Edge[][] {
  let clusters: Edge[][] = [];
  for (const edge of edges) {
    const touching = clusters.filter((cluster) =>
      nodesOf(cluster).some((node) => node === edge.source || node === edge.target),
    );
    clusters = [...clusters.filter((cluster) => !touching.includes(cluster)), [...touching.flat(), edge]];
  }
  return clusters.sort((a, b) => b.length - a.length);
}

/** Places a cluster's nodes in a box of their own, from its top left corner. */
function arrange(edges: Edge[], wide: boolean) {
  const nodes = nodesOf(edges);
  if (nodes.length <= 2) {
    for (const [at, node] of nodes.entries()) Object.assign(node, { x: at * PAIR_WIDTH, y: 0 });
  } else {
    forceSimulation(nodes)
      .force('link', forceLink(edges.filter(({ source, target }) => source !== target)).distance(70))
      .force('charge', forceManyBody().strength(-200))
      .force('collide', forceCollide(28))
      .force('x', forceX().strength(wide ? 0.05 : 0.25))
      .force('y', forceY().strength(wide ? 0.16 : 0.08))
      .stop()
      .tick(TICKS);
  }
  const [width, height] = (['x', 'y'] as const).map((axis) => {
    const least = Math.min(...nodes.map((node) => node[axis]));
    for (const node of nodes) node[axis] += MARGIN[axis] - least;
    return Math.max(...nodes.map((node) => node[axis])) + MARGIN[axis];
  });
  return { nodes, width, height };
}

/** Places the best-supported interactions. Clusters stand side by side in rows, so that unrelated lines never cross. */
export function layOutNetwork(rows: Row[], wide: boolean) {
  const all = edgesOf(rows);
  const edges = all.slice(0, MOST_EDGES);
  for (const { source, target } of edges) for (const node of [source, target]) node.degree++;
  const clusters = clustersOf(edges).map((cluster) => arrange(cluster, wide));
  const rowWidth = Math.max(wide ? ROW_WIDTH.wide : ROW_WIDTH.narrow, ...clusters.map(({ width }) => width));

  const box = { width: 0, height: 0 };
  let [left, top] = [0, 0];
  for (const { nodes, width, height } of clusters) {
    if (left + width > rowWidth) [left, top] = [0, box.height];
    for (const node of nodes) Object.assign(node, { x: node.x + left, y: node.y + top });
    left += width;
    box.width = Math.max(box.width, left);
    box.height = Math.max(box.height, top + height);
  }
  return { nodes: nodesOf(edges), edges, allEdges: all.length, box };
}
