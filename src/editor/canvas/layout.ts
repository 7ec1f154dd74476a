import type { Definitions } from '../../compiler/definitions';
import { getOwn, type Graph, type GraphNode, type Pair } from '../../document/types';
import { referencesOf, resolveReference } from '../../document/wires';
import { roleOf } from '../../sdk/roles';
import { blockOf, excessOf, SCREENFUL, type Block, type Item } from './block';
import { LAND, partsOf, reachedFrom, wiringOf } from './parts';
import type { NodeLayout } from './shape';

/** Between two parts, with room for the lower one's heading and for the wires that join them. */
const PART_GAP = { across: 72, down: 84 };

export interface LooseNote {
  readonly height: number;
  /** A node whose part it belongs with. Without one it goes with the first part. */
  readonly beside?: string;
}

export interface LayoutRequest<Note extends LooseNote> {
  readonly graph: Graph;
  readonly definitions: Definitions;
  /** The nodes to lay out. */
  readonly shapes: ReadonlyMap<string, NodeLayout>;
  /** If given, the lesser nodes of a part that is too large for the screen are folded. */
  readonly foldedShapeOf?: (id: string) => NodeLayout;
  readonly notes?: readonly Note[];
}

export interface Layout<Note> {
  /** By a node's id, or by a note. */
  readonly places: ReadonlyMap<string | Note, Pair>;
  readonly folded: ReadonlySet<string>;
}

/** Lays each species and the land out as a block of its own, and packs the blocks. */
export function arrange<Note extends LooseNote = never>(request: LayoutRequest<Note>): Layout<Note> {
  const { graph, definitions, shapes, notes = [] } = request;
  const groups = groupsOf(graph, definitions, new Set(shapes.keys()));
  if (groups.length === 0 && notes.length > 0) groups.push({ ids: [], isLand: false });
  const homeOf = ({ beside }: Note): Group => groups.find(({ ids }) => ids.includes(beside!)) ?? groups[0]!;
  const folded = new Set<string>();
  const blocks = groups
    .toSorted((a, b) => +b.isLand - +a.isLand)
    .map((group) => {
      const own = notes.filter((note) => homeOf(note) === group);
      const noteItems = own.map((note): Item<string | Note> => ({ key: note, height: note.height, wires: [] }));
      const tries = foldsToTry(request, group.ids).map((ids) => ({
        ids,
        block: blockOf([...noteItems, ...itemsOf(request, group.ids, new Set(ids))]),
      }));
      // A feature is known by its picture, so too large a land is folded even if it still does not fit.
      const chosen = tries.find(({ block }) => excessOf(block) <= 1) ?? tries.at(group.isLand ? -1 : 0)!;
      for (const id of chosen.ids) folded.add(id);
      return chosen.block;
    });
  return { places: packed(blocks), folded };
}

interface Group {
  readonly ids: string[];
  readonly isLand: boolean;
}

/** The nodes of each block: the parts, then each island of other nodes, and last the nodes with no wires. */
function groupsOf(graph: Graph, definitions: Definitions, wanted: Set<string>): Group[] {
  const wiring = wiringOf(graph);
  const groups: Group[] = [];
  for (const { key, members, own } of partsOf(graph, definitions, wiring)) {
    // A species with no node of its own stands beside the one whose rules it shares.
    const host = own.length === 1 ? groups.find(({ ids }) => ids.some((id) => members.has(id))) : undefined;
    const ids = own.filter((id) => wanted.delete(id));
    if (host) host.ids.push(...ids);
    else groups.push({ ids, isLand: key === LAND });
  }
  const { sources, readers } = wiring;
  const both = new Map([...wanted].map((id) => [id, [...sources.get(id)!, ...readers.get(id)!]]));
  const firstSpecies = groups.find(({ ids, isLand }) => !isLand && ids.length > 0);
  const lone: string[] = [];
  for (const first of wanted) {
    const ids = [...reachedFrom([first], both, (id) => wanted.has(id))].filter((id) => wanted.delete(id));
    // A rule that feeds nothing is waiting for a species.
    if (firstSpecies && ids.some((id) => givesForce(graph.nodes[id]!, definitions))) firstSpecies.ids.push(...ids);
    else if (ids.length > 1) groups.push({ ids, isLand: false });
    else lone.push(first);
  }
  return [...groups, { ids: lone, isLand: false }].filter(({ ids }) => ids.length > 0);
}

function givesForce({ type }: GraphNode, definitions: Definitions): boolean {
  return getOwn(definitions.get(type)?.outputs, 'force') !== undefined;
}

/** Nothing, then the nodes that are not rules, sliders or formulas, and then the rules that have no sources too. */
function foldsToTry({ graph, definitions, foldedShapeOf }: LayoutRequest<LooseNote>, ids: string[]): string[][] {
  if (!foldedShapeOf) return [[]];
  const { sources } = wiringOf({ nodes: Object.fromEntries(ids.map((id) => [id, graph.nodes[id]!])) });
  const lesser = ids.filter(
    (id) =>
      !['species', 'parameter', 'formula'].includes(roleOf(graph.nodes[id], definitions)!) &&
      graph.nodes[id]!.folded !== true,
  );
  const isRule = (id: string): boolean => givesForce(graph.nodes[id]!, definitions);
  return [
    [],
    lesser.filter((id) => !isRule(id)),
    lesser.filter((id) => !isRule(id) || sources.get(id)!.length === 0),
    lesser,
  ];
}

function itemsOf(
  request: LayoutRequest<LooseNote>,
  ids: readonly string[],
  folded: ReadonlySet<string>,
): Item<string>[] {
  const { graph, definitions } = request;
  const shapes = new Map(ids.map((id) => [id, folded.has(id) ? request.foldedShapeOf!(id) : request.shapes.get(id)!]));
  return [...shapes].map(([id, { height, inputs }]) => ({
    key: id,
    height,
    isRule: givesForce(graph.nodes[id]!, definitions),
    wires: inputs.flatMap(({ name, y: toY }) =>
      referencesOf(getOwn(graph.nodes[id]!.inputs, name)).flatMap((reference) => {
        const { node: from, output } = resolveReference(graph, reference);
        // A wire from a Species only names it, and may run in a circle, so it has no say in the order.
        if (!shapes.has(from) || roleOf(graph.nodes[from], definitions) === 'species') return [];
        const { outputs } = shapes.get(from)!;
        return { from, fromY: (outputs.find((row) => row.name === output) ?? outputs[0])?.y ?? 0, toY };
      }),
    ),
  }));
}

/** In rows, of the length that makes the whole smallest on the screen. */
function packed<Key>(blocks: readonly Block<Key>[]): Map<Key, Pair> {
  const area = blocks.reduce((sum, { width, height }) => sum + (width + PART_GAP.across) * (height + PART_GAP.down), 0);
  const lengths = [SCREENFUL.width, ...[0.8, 1, 1.2, 1.4, 1.7, 2].map((factor) => factor * Math.sqrt(area))];
  const packings = lengths.map((length) => inRows(blocks, length));
  const { corners } = packings.reduce((best, packing) => (excessOf(packing) < excessOf(best) ? packing : best));
  return new Map(
    blocks.flatMap(({ places }, index) =>
      [...places].map(([key, [x, y]]): [Key, Pair] => [key, [x + corners[index]![0], y + corners[index]![1]]]),
    ),
  );
}

function inRows(blocks: readonly Block<unknown>[], length: number): { corners: Pair[]; width: number; height: number } {
  const whole = { corners: [] as Pair[], width: 0, height: 0 };
  let x = 0;
  let y = 0;
  for (const { width, height } of blocks) {
    if (x > 0 && x + width > length) {
      x = 0;
      y = whole.height + PART_GAP.down;
    }
    whole.corners.push([x, y]);
    whole.width = Math.max(whole.width, x + width);
    whole.height = Math.max(whole.height, y + height);
    x += width + PART_GAP.across;
  }
  return whole;
}
