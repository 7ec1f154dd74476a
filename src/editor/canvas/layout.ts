import { graphlib, layout } from '@dagrejs/dagre';
import type { Graph, Pair } from '../../document/types';
import { referencesOf, resolveReference } from '../../document/wires';
import { postOrder } from '../../ir/walk';
import type { NodeLibrary } from '../../sdk/node';
import { idsWithRole } from '../../sdk/roles';
import { NODE_WIDTH } from './shape';

const COLUMN_GAP = 48;
const ROW_GAP = 10;
const ISLAND_GAP = 24;
const LINE_GAP = 72;
/** The height of the canvas over its width, on a laptop. */
const TALLNESS = 1.15;
/** How far a column of a two-column island may rise out of line, to fill a gap. */
const SLACK = 140;
/** A taller island is shown at under half size on a laptop. */
const TALLEST_READABLE = 1400;
const PITCH = NODE_WIDTH + COLUMN_GAP;
/** Beyond this, dagre takes seconds. */
const MOST_FOR_DAGRE = 300;
/** It also makes a node for each column that a wire crosses: so many in one island, and so many in all. */
const MOST_CROSSINGS = 1200;
const MOST_CROSSINGS_IN_ALL = 5000;

interface Cell {
  readonly id: string;
  readonly column: number;
  readonly top: number;
  readonly bottom: number;
}

/** Lays the nodes that `heights` names out from left to right, in a block that is roughly square. */
export function arrange(graph: Graph, heights: ReadonlyMap<string, number>, library: NodeLibrary): Map<string, Pair> {
  const species = new Set(idsWithRole(graph, library, 'species'));
  const sources = new Map(
    [...heights.keys()].map((id) => {
      const references = Object.values(graph.nodes[id]!.inputs ?? {}).flatMap(referencesOf);
      const ids = references.map((reference) => resolveReference(graph, reference).node);
      // A wire from a Species only names it, and may run in a circle, so it has no say in the order.
      return [id, ids.filter((source) => source !== id && heights.has(source) && !species.has(source))];
    }),
  );
  const islands = islandsOf(sources).sort((a, b) => b.length - a.length);
  let spare = MOST_CROSSINGS_IN_ALL;
  const isSimple = (ids: string[]): boolean => {
    if (ids.length === 1 || ids.length > MOST_FOR_DAGRE) return true;
    const crossings = crossingsIn(ids, sources);
    return crossings > MOST_CROSSINGS || (spare -= crossings) < 0;
  };
  return pack(
    islands.map((ids) => (isSimple(ids) ? inColumns(ids, heights) : wrapped(folded(inLayers(ids, sources, heights))))),
  );
}

/** At most how many gaps between columns the wires cross: with each node as far left as it can go, or as far right. */
function crossingsIn(ids: readonly string[], sources: ReadonlyMap<string, readonly string[]>): number {
  const order: string[] = [];
  const sourcesOf = (id: string): readonly string[] => sources.get(id)!;
  postOrder(ids, sourcesOf, (id) => order.push(id));
  const wires = order.flatMap((id) => sources.get(id)!.map((source) => [source, id] as const));
  const spanOf = (inOrder: readonly (readonly [string, string])[]): number => {
    const columns = new Map(ids.map((id) => [id, 0]));
    for (const [from, to] of inOrder) columns.set(to, Math.max(columns.get(to)!, columns.get(from)! + 1));
    return inOrder.reduce((sum, [from, to]) => sum + Math.abs(columns.get(to)! - columns.get(from)!), 0);
  };
  return Math.min(spanOf(wires), spanOf(wires.toReversed().map(([from, to]) => [to, from])));
}

function islandsOf(sources: ReadonlyMap<string, readonly string[]>): string[][] {
  const neighbours = new Map([...sources].map(([id, list]) => [id, [...list]]));
  for (const [id, list] of sources) for (const source of list) neighbours.get(source)!.push(id);
  const seen = new Set<string>();
  return [...sources.keys()].flatMap((first) => {
    if (seen.has(first)) return [];
    const island = new Set([first]);
    for (const id of island) {
      seen.add(id);
      for (const next of neighbours.get(id)!) island.add(next);
    }
    return [[...island]];
  });
}

function inLayers(
  ids: readonly string[],
  sources: ReadonlyMap<string, readonly string[]>,
  heights: ReadonlyMap<string, number>,
): Cell[] {
  // dagre keeps its nodes in plain objects, so it is given numbers and not the file's ids.
  const keys = new Map(ids.map((id, index) => [id, `n${index}`]));
  const layers = new graphlib.Graph();
  layers.setGraph({ rankdir: 'LR', ranksep: COLUMN_GAP, nodesep: ROW_GAP, edgesep: ROW_GAP });
  for (const [id, key] of keys) layers.setNode(key, { width: NODE_WIDTH, height: heights.get(id)! });
  // dagre stacks the last edge on top.
  for (const [id, key] of [...keys].toReversed()) {
    for (const source of sources.get(id)!.toReversed()) layers.setEdge(keys.get(source)!, key, {});
  }
  layout(layers);
  return [...keys].map(([id, key]) => {
    const { x, y, height } = layers.node(key) as { x: number; y: number; height: number };
    return { id, column: Math.floor(x / PITCH), top: y - height / 2, bottom: y + height / 2 };
  });
}

function sideOf(columns: number, height: number): number {
  return Math.max((columns * PITCH - COLUMN_GAP) * TALLNESS, height);
}

function extentOf(cells: readonly Cell[]): { columns: number; top: number; bottom: number } {
  return {
    columns: Math.max(...cells.map((cell) => cell.column)) + 1,
    top: Math.min(...cells.map((cell) => cell.top)),
    bottom: Math.max(...cells.map((cell) => cell.bottom)),
  };
}

/** Closes the gaps in a tall island, and deals its longest columns into several. */
function folded(cells: Cell[]): Cell[] {
  const { columns, bottom: tallest } = extentOf(cells);
  if (tallest <= TALLEST_READABLE) return cells;
  const downwards = cells.toSorted((a, b) => a.top - b.top);
  let best = { cells, side: sideOf(columns, tallest) / 1.2 };
  for (let limit = tallest; limit > TALLEST_READABLE / 2; limit *= 0.93) {
    const stacks: Cell[][] = [];
    for (let column = 0; column < columns; column++) {
      let floor = Infinity;
      for (const { id, top, bottom } of downwards.filter((cell) => cell.column === column)) {
        if (floor + bottom - top > limit) {
          stacks.push([]);
          floor = 0;
        }
        stacks.at(-1)!.push({ id, column: stacks.length - 1, top: floor, bottom: floor + bottom - top });
        floor += bottom - top + ROW_GAP;
      }
    }
    const height = extentOf(stacks.flat()).bottom;
    const centred = stacks.flatMap((stack) => {
      const drop = (height - stack.at(-1)!.bottom) / 2;
      return stack.map((cell) => ({ ...cell, top: cell.top + drop, bottom: cell.bottom + drop }));
    });
    const side = sideOf(stacks.length, height);
    if (side < best.side) best = { cells: centred, side };
  }
  return best.cells;
}

/** Breaks a long, thin chain into lines, like text, where it would otherwise be too small to read. */
function wrapped(cells: Cell[]): Cell[] {
  const { columns, bottom } = extentOf(cells);
  let best = { cells, side: sideOf(columns, bottom) / 1.4 };
  for (let perLine = 4; perLine < columns; perLine++) {
    const lines: Cell[] = [];
    let floor = 0;
    for (let first = 0; first < columns; first += perLine) {
      const line = cells.filter(({ column }) => column >= first && column < first + perLine);
      const drop = floor - extentOf(line).top;
      for (const cell of line)
        lines.push({ ...cell, column: cell.column - first, top: cell.top + drop, bottom: cell.bottom + drop });
      floor = extentOf(lines).bottom + LINE_GAP;
    }
    const side = sideOf(perLine, floor - LINE_GAP);
    if (side < best.side) best = { cells: lines, side };
  }
  return best.cells;
}

function inColumns(ids: readonly string[], heights: ReadonlyMap<string, number>): Cell[] {
  const rows = Math.ceil(Math.sqrt(ids.length * 2));
  let bottom = 0;
  return ids.map((id, index) => {
    const top = index % rows === 0 ? 0 : bottom + ROW_GAP;
    bottom = top + heights.get(id)!;
    return { id, column: Math.floor(index / rows), top, bottom };
  });
}

/** Slides each island up under those before it, in the columns that keep the whole smallest. */
function pack(islands: readonly Cell[][]): Map<string, Pair> {
  const positions = new Map<string, Pair>();
  const floors: number[] = [];
  for (const cells of islands) {
    const { columns } = extentOf(cells);
    let best = { shift: 0, drops: [0], side: Infinity };
    for (let shift = 0; shift <= floors.length; shift++) {
      const needed = Array.from({ length: columns }, () => 0);
      for (const { column, top } of cells)
        needed[column] = Math.max(needed[column]!, (floors[column + shift] ?? 0) - top);
      const deepest = Math.max(...needed);
      const drops = needed.map((drop) => Math.max(drop, deepest - (columns === 2 ? SLACK : 0)));
      const side = sideOf(shift + columns, Math.max(...cells.map((cell) => cell.bottom + drops[cell.column]!)));
      if (side < best.side) best = { shift, drops, side };
    }
    for (const { id, column, top, bottom } of cells) {
      const at = column + best.shift;
      const drop = best.drops[column]!;
      positions.set(id, [at * PITCH, Math.round(top + drop)]);
      floors[at] = Math.max(floors[at] ?? 0, bottom + drop + ISLAND_GAP);
    }
  }
  return positions;
}
