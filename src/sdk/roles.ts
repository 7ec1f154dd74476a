import type { Graph } from '../document/types';

/** What the editor, the probe and the runtime may take a node for. Each role promises some ports. */
export type NodeRole =
  /** Moves agents by the sum of `steering`, cut to `maxForce`, at up to `maxSpeed`. Its `movement` may be `walk`. */
  | 'species'
  /** Plays the tracks in a `file` as a species that steers nothing, beside the `species` that is to match them. */
  | 'ghosts'
  /** Bakes `features` into the ground, at a `resolution`. */
  | 'terrain'
  /** Gives a `feature` that lays water, woods, roads or buildings on whatever land there is. */
  | 'cover'
  /** Gives a `field`, whose `start` may be wired. */
  | 'field'
  /** Makes a species' agents differ, and lists single ones in `roster`. */
  | 'individuals'
  /** A `value` for the blackboard, a sweep or a game to set. */
  | 'parameter'
  /** A `position` and a `velocity` for a game to move. */
  | 'target'
  /** Passes each input on to the output of its name, and adds no code. */
  | 'reroute'
  /** Gives `weight` times the sum of `forces`, so the probe can show the forces apart. */
  | 'sum'
  /** Gives `a` times `b`, as most rules do last to weigh their force. */
  | 'product'
  /** Gives `neighbours` within a `radius` and a `viewAngle`. */
  | 'neighbours'
  /** Tells the host something under a `name`, and changes nothing. */
  | 'reporter'
  /** Gives the value of an `expression`, and has an input for each name in it. */
  | 'formula'
  /** Gives a `force` that steers round `obstacles`. */
  | 'avoider'
  /** Gives the `force` that brings an agent to a `velocity`. */
  | 'accelerator'
  /** Gives a `spawn` over a `region`. */
  | 'filler'
  /** Gives a `shape` that lies on some `objects`. */
  | 'surface'
  /** Leads agents to a goal, which is their own if they have one. */
  | 'navigator';

type Definitions<Definition = unknown> = ReadonlyMap<string, Definition & { readonly role?: NodeRole }>;

export function roleOf(node: { readonly type: string } | undefined, definitions: Definitions): NodeRole | undefined {
  return node && definitions.get(node.type)?.role;
}

export function idsWithRole({ nodes }: Graph, definitions: Definitions, role: NodeRole): string[] {
  return Object.keys(nodes).filter((id) => roleOf(nodes[id], definitions) === role);
}

/** The kind of node to add where one of this role is needed. */
export function definitionWithRole<Definition>(definitions: Definitions<Definition>, role: NodeRole): Definition {
  return [...definitions.values()].find((definition) => definition.role === role)!;
}
