import { FORMAT_VERSION } from './version';

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };
export type Triple = readonly [number, number, number];
export type Pair = readonly [number, number];

/** `"near"` is that node's first output and `"near.count"` a named one. */
export type Wire = { readonly from: string | readonly string[] };
export type InputEntry = Wire | Json;

export interface GraphNode {
  readonly type: string;
  readonly title?: string;
  readonly inputs?: Readonly<Record<string, InputEntry>>;
  /** By input, the typed values that wires cover. Each counts again once its wires are cut or muted. */
  readonly unwired?: unknown;
  /** What Mute and Solo need in order to go back. It does not affect a run. */
  readonly silenced?: unknown;
  readonly position?: Pair;
  /** On the canvas it shows only its title and its wired ports. If false, its neighbours were placed while it did. */
  readonly folded?: boolean;
  /** A muted node behaves as if its outgoing wires were cut. */
  readonly muted?: boolean;
  /** On a group's node: the nodes inside draw the random numbers that they would draw outside it. */
  readonly inline?: boolean;
}

/** What the top level of a document and a group have in common. */
export interface Graph {
  readonly nodes: Readonly<Record<string, GraphNode>>;
}

export interface GroupPort {
  readonly name: string;
  readonly type: string;
  readonly default?: Json;
  readonly many?: boolean;
  readonly unit?: string;
  readonly help?: string;
  readonly min?: number;
  readonly max?: number;
  readonly range?: Pair;
  readonly integer?: boolean;
}

/** A reusable graph. Inside it, `group-input` and `group-output` nodes stand for its ports. */
export interface Group extends Graph {
  readonly title?: string;
  readonly help?: string;
  readonly inputs: readonly GroupPort[];
  readonly outputs: readonly GroupPort[];
}

export const EDGES = ['wrap', 'bounce', 'open'] as const;
export type Edges = (typeof EDGES)[number];

export interface World {
  readonly dimensions: 2 | 3;
  readonly size: Triple;
  readonly edges: Edges;
}

/** Documents are immutable, and may carry keys that this version does not know. */
export interface GraphDocument extends Graph {
  readonly flockwright: number;
  readonly title?: string;
  readonly description?: string;
  readonly seed?: number;
  readonly timeStep?: number;
  readonly world?: Partial<World>;
  readonly groups?: Readonly<Record<string, Group>>;
  /** Its heading in the gallery. */
  readonly topic?: unknown;
  // These do not affect a run, and each is checked where it is read.
  readonly lesson?: unknown;
  readonly progress?: unknown;
  readonly sweep?: unknown;
  readonly timeline?: unknown;
  readonly grow?: unknown;
}

/** A node of type `group:swirl` is an instance of the document's group `swirl`. */
export const GROUP_PREFIX = 'group:';
export const GROUP_INPUT = 'group-input';
export const GROUP_OUTPUT = 'group-output';

/** The name of the document's group that a type stands for, if it stands for one. */
export function groupNameOf({ type }: { readonly type: string }): string | undefined {
  return type.startsWith(GROUP_PREFIX) ? type.slice(GROUP_PREFIX.length) : undefined;
}

export function groupOf(document: GraphDocument, node: { readonly type: string }): Group | undefined {
  const name = groupNameOf(node);
  return name === undefined ? undefined : getOwn(document.groups, name);
}

/** By name, the groups that some nodes are instances of, and those inside them. */
export function groupsUsedBy(document: GraphDocument, nodes: readonly GraphNode[]): Map<string, Group> {
  const used = new Map<string, Group>();
  const add = (node: GraphNode): void => {
    const group = groupOf(document, node);
    if (group) used.set(groupNameOf(node)!, group);
  };
  nodes.forEach(add);
  for (const group of used.values()) Object.values(group.nodes).forEach(add);
  return used;
}

/** The top level, and then each group. */
export function graphsIn(document: GraphDocument): Graph[] {
  return [document, ...Object.values(document.groups ?? {})];
}

export function countNodes(document: GraphDocument): number {
  return graphsIn(document).reduce((sum, { nodes }) => sum + Object.keys(nodes).length, 0);
}

export interface RunSettings {
  readonly seed: number;
  readonly timeStep: number;
  readonly world: World;
}

export function settingsOf(document: GraphDocument): RunSettings {
  return {
    seed: document.seed ?? 1,
    timeStep: document.timeStep ?? 0.02,
    world: {
      dimensions: document.world?.dimensions ?? 3,
      size: document.world?.size ?? [60, 30, 60],
      edges: document.world?.edges ?? 'wrap',
    },
  };
}

export function emptyDocument(): GraphDocument {
  return { flockwright: FORMAT_VERSION, nodes: {} };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Looks a name from a file up without reaching `Object.prototype`. */
export function getOwn<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}
