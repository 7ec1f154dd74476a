import type { Problem } from '../document/problems';
import type { Graph, GraphNode, Group, InputEntry, Json } from '../document/types';
import type { BuildContext } from './context';
import type { Action, HostValue } from './host';
import type { OnDemand } from './on-demand';
import type { InputSpec, Signals, WireType } from './ports';
import type { NodeRole } from './roles';

/** `across` grows in step with the world's width, and `up` too as far as the world's height allows. */
export type Sizing =
  | 'across'
  | 'up'
  | {
      /** Its value in a world of the usual size, in place of its default. */
      readonly start?: Json;
      /** The power of the world's size by which it grows. In a smaller world everything shrinks in step. */
      readonly growth?: number;
      readonly isHeight?: boolean;
      /** What people need: a small drawing gets no less, though a small world does. */
      readonly least?: number;
      /** It is the world's whole height where every species flies. */
      readonly barsFliers?: boolean;
    };

export interface NodeDescription {
  readonly type: string;
  readonly role?: NodeRole;
  readonly title: string;
  readonly help: string;
  readonly formula?: string;
  /** Other words that people search for it by. */
  readonly keywords?: readonly string[];
  /** Named sets of input values, which the inspector writes into the node. */
  readonly presets?: Readonly<Record<string, Readonly<Record<string, Json>>>>;
  /** The charts that it adds, by what follows its `name` in each one's. */
  readonly charts?: Readonly<Record<string, { readonly unit: string; readonly help: string }>>;
  /** Its maths leaves a position a position, as a mean does and a difference does not. */
  readonly keepsPositions?: boolean;
  /** It stands trees or buildings on its Terrain, which then counts as an obstacle. */
  readonly furnishes?: boolean;
  /** By input, the lengths that the editor suits to the world in a new node. Its places always are. */
  readonly sizes?: Readonly<Record<string, Sizing>>;
  /** It keeps walkers on a level of several floors, so heights matter to them. */
  readonly laysFloor?: boolean;
  /** What it needs the host to supply. */
  readonly hostValues?: readonly HostValue[];
  readonly actions?: readonly Action[];
  /** Heavy code that its jobs need, which is fetched only for a graph that has this node. */
  readonly fetches?: readonly OnDemand[];
  /** The type of another node that it needs with these inputs, and gets as `context.implied`. It is fetched only then. */
  readonly implies?: (written: Readonly<Record<string, InputEntry>>) => string | undefined;
}

type InputSpecs = Readonly<Record<string, InputSpec>>;
type OutputSpecs = Readonly<Record<string, WireType>>;
export type BuiltInputs<Inputs extends InputSpecs> = {
  readonly [Name in keyof Inputs]: Inputs[Name] extends InputSpec<infer Built> ? Built : never;
};

export interface PrimitiveDefinition<
  Inputs extends InputSpecs = InputSpecs,
  Outputs extends OutputSpecs = OutputSpecs,
> extends NodeDescription {
  readonly inputs: Inputs;
  /** The first is what a wire means when it names only the node. */
  readonly outputs: Outputs;
  /** Built after the graph's terrain. */
  readonly readsGround?: boolean;
  /** For a node whose ports follow its settings. It is given what the file holds, which may be anything. */
  adapt?(written: Readonly<Record<string, InputEntry>>): Adaptation;
  /** No more than the `size` that `adapt` gives, but found at a glance, so that a huge graph is refused at once. */
  leastSize?(written: Readonly<Record<string, InputEntry>>): number;
  build(
    inputs: BuiltInputs<Inputs>,
    context: BuildContext,
  ): { readonly [Name in keyof Outputs]: Signals[Outputs[Name]] };
}

/** What takes the place of a definition's own keys, for one node. */
export interface Adaptation extends Partial<Pick<PrimitiveDefinition, 'inputs' | 'outputs' | 'formula' | 'build'>> {
  /** What is wrong with the settings. After an error the node is not built. */
  readonly problems?: readonly Problem[];
  /** How many nodes it counts as, towards the limit on a graph. */
  readonly size?: number;
}

/** A built-in rule that is a graph of other nodes. The graph that a user opens is the one that is compiled. */
export interface GroupDefinition extends NodeDescription {
  readonly inputs: InputSpecs;
  readonly outputs: OutputSpecs;
  readonly nodes: Graph['nodes'];
}

export type NodeDefinition = PrimitiveDefinition | GroupDefinition;
export type NodeLibrary = ReadonlyMap<string, NodeDefinition & { readonly category: string }>;

export function defineNode<Inputs extends InputSpecs, const Outputs extends OutputSpecs>(
  definition: PrimitiveDefinition<Inputs, Outputs>,
): PrimitiveDefinition {
  return definition as unknown as PrimitiveDefinition;
}

export function defineGroup(definition: GroupDefinition): GroupDefinition {
  return definition;
}

export function isGroup(definition: NodeDefinition): definition is GroupDefinition {
  return 'nodes' in definition;
}

/** A definition as it is for one node. Whatever asks for a node's ports goes through this. */
export function adaptedTo<Definition extends NodeDefinition | undefined>(
  node: GraphNode,
  definition: Definition,
): Definition | (PrimitiveDefinition & Adaptation) {
  if (!definition || isGroup(definition) || !definition.adapt) return definition;
  return { ...(definition as PrimitiveDefinition), ...definition.adapt(node.inputs ?? {}) };
}

/** A document's group as a node. Its port types must already be known to be wire types. */
export function definitionOfGroup(type: string, group: Group): GroupDefinition {
  return {
    type,
    title: group.title ?? type.slice(type.indexOf(':') + 1),
    help: group.help ?? '',
    inputs: Object.fromEntries(
      group.inputs.map(({ name, type: portType, default: value, many, unit, help, min, max, range, integer }) => [
        name,
        { type: portType as WireType, default: value, many: many === true, unit, help, min, max, range, integer },
      ]),
    ),
    outputs: Object.fromEntries(group.outputs.map((port) => [port.name, port.type as WireType])),
    nodes: group.nodes,
  };
}

/** For writing the wires of a built-in group. */
export function from(...sources: string[]): { from: string | string[] } {
  return { from: sources.length === 1 ? sources[0]! : sources };
}
