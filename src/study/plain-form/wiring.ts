import type { Definitions } from '../../compiler/definitions';
import { readLiteral } from '../../compiler/literals';
import { mapNodes, rewire } from '../../document/edits';
import { orElse } from '../../document/problems';
import { getOwn, type Graph, type GraphNode, type InputEntry } from '../../document/types';
import { isWire, referencesOf, referenceTo, resolveReference, unwiredValue } from '../../document/wires';
import type { WireSource } from '../../document/wires';
import { adaptedTo, type NodeDefinition } from '../../sdk/node';

/** One thing that reaches an input. */
export interface Feed {
  /** Equal for two feeds of one graph that carry the same. */
  readonly key: string;
  /** Left out for a typed value. */
  readonly source?: Required<WireSource>;
}

/** Reroutes may run in a circle. */
const MOST_HOPS = 1000;

/** Reads what reaches each input of a graph, by way of any reroutes and sliders. */
export class Wiring {
  constructor(
    readonly graph: Graph,
    private readonly definitions: Definitions,
    /** Nodes that count as themselves, even where they only pass a value on. */
    private readonly isOpaque: (id: string) => boolean = () => false,
  ) {}

  definitionOf(node: GraphNode | undefined): NodeDefinition | undefined {
    return node && adaptedTo(node, this.definitions.get(node.type));
  }

  passesOn(id: string): boolean {
    const role = this.definitions.get(getOwn(this.graph.nodes, id)?.type ?? '')?.role;
    return (role === 'reroute' || role === 'parameter') && !this.isOpaque(id);
  }

  sourceOf(reference: string): Required<WireSource> {
    const { node, output } = resolveReference(this.graph, reference);
    const outputs = this.definitionOf(getOwn(this.graph.nodes, node))?.outputs;
    return { node, output: output ?? Object.keys(outputs ?? {})[0] ?? '' };
  }

  /** What an input holds, or else its default. */
  entryAt(id: string, input: string): InputEntry | undefined {
    const node = this.graph.nodes[id]!;
    return getOwn(node.inputs, input) ?? getOwn(this.definitionOf(node)?.inputs, input)?.default;
  }

  feedsOf(id: string, input: string, hops = 0): Feed[] {
    const node = this.graph.nodes[id]!;
    const entry = getOwn(node.inputs, input);
    const wired = referencesOf(entry).flatMap((reference): Feed[] => {
      const source = this.sourceOf(reference);
      // What a cut wire leaves depends on the input, so a muted node is not looked past.
      const isPassed = hops < MOST_HOPS && this.passesOn(source.node) && !this.graph.nodes[source.node]!.muted;
      return isPassed ? this.feedsOf(source.node, 'value', hops + 1) : [{ key: `from ${referenceTo(source)}`, source }];
    });
    if (wired.length > 0) return wired;
    const spec = getOwn(this.definitionOf(node)?.inputs, input);
    const typed = (isWire(entry) ? unwiredValue(node, input) : entry) ?? spec?.default;
    if (typed === undefined) return [];
    const value = orElse(
      () => (spec ? readLiteral(spec, typed, {}) : typed),
      () => typed,
    );
    return [{ key: JSON.stringify(value) }];
  }

  keyAt(id: string, input: string): string {
    return JSON.stringify(this.feedsOf(id, input).map(({ key }) => key));
  }

  /** Every input that it has, or that either of two such nodes holds. */
  inputsOf(id: string, other?: GraphNode): string[] {
    const node = this.graph.nodes[id]!;
    return Object.keys({ ...this.definitionOf(node)?.inputs, ...node.inputs, ...other?.inputs });
  }
}

export function sourcesIn(graph: Graph, { inputs = {} }: GraphNode): string[] {
  return Object.values(inputs).flatMap((entry) =>
    referencesOf(entry).map((each) => resolveReference(graph, each).node),
  );
}

/** The ids of the nodes that a wire leaves. */
export function wiredFrom(graph: Graph): Set<string> {
  return new Set(Object.values(graph.nodes).flatMap((node) => sourcesIn(graph, node)));
}

/** Moves a node to another id, with its wires. It takes over those of any node that was there. */
export function renamed<G extends Graph>(graph: G, from: string, to: string): G {
  const redirect = (reference: string): string => {
    const source = resolveReference(graph, reference);
    return source.node === from ? referenceTo({ ...source, node: to }) : reference;
  };
  const nodes = Object.entries(mapNodes(graph, (node) => rewire(node, redirect)).nodes);
  const moved = nodes.flatMap(([id, node]) => (id === from ? [[to, node]] : id === to ? [] : [[id, node]]));
  return { ...graph, nodes: Object.fromEntries(moved) };
}
