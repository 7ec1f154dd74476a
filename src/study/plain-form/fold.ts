import type { Definitions } from '../../compiler/definitions';
import { readLiteral } from '../../compiler/literals';
import { mapNodes, putNode, removeNodes, rewire } from '../../document/edits';
import { isBoundary } from '../../document/fragments';
import { orElse } from '../../document/problems';
import { getOwn, GROUP_INPUT, GROUP_OUTPUT, type Graph, type InputEntry } from '../../document/types';
import { isWire, referenceTo, type WireSource } from '../../document/wires';
import type { GroupDefinition } from '../../sdk/node';
import { jointOrigin, withOrigin } from './origins';
import { sourcesIn, wiredFrom, Wiring, type Feed } from './wiring';

/** A place where a graph holds the nodes of a rule, wired as they are inside it. */
export interface Match {
  readonly ids: ReadonlySet<string>;
  /** What each of the rule's inputs is given. */
  readonly inputs: ReadonlyMap<string, { readonly key: string; readonly entry: InputEntry | undefined }>;
  /** By the wire that carries it, the name of each of the rule's outputs. */
  readonly outputs: ReadonlyMap<string, string>;
  /** Pairs of the rule's node and the graph's. */
  readonly pairs: ReadonlySet<string>;
}

const NO_MATCH: Match = { ids: new Set(), inputs: new Map(), outputs: new Map(), pairs: new Set() };

/** The insides of a built-in rule or a group, to be looked for among loose nodes. */
export class Pattern {
  private readonly inside: Wiring;
  private readonly outputs: readonly (readonly [port: string, source: Required<WireSource>])[];
  /** The nodes that give its outputs, and those that nothing reads. */
  private readonly ends: readonly string[];

  constructor(
    readonly rule: GroupDefinition,
    definitions: Definitions,
  ) {
    const inside = (this.inside = new Wiring(rule, definitions));
    const ids = Object.keys(rule.nodes);
    const isWorking = (id: string): boolean => ids.includes(id) && !isBoundary(rule.nodes[id]!) && !inside.passesOn(id);
    const out = ids.find((id) => rule.nodes[id]!.type === GROUP_OUTPUT);
    this.outputs = Object.keys(out === undefined ? {} : rule.outputs).flatMap((port) => {
      const source = inside.feedsOf(out!, port)[0]?.source;
      return source && isWorking(source.node) ? [[port, source] as const] : [];
    });
    const read = wiredFrom(rule);
    const unread = ids.filter((id) => isWorking(id) && !read.has(id));
    this.ends = [...new Set([...this.outputs.map(([, { node }]) => node), ...unread])];
  }

  /** The first match whose ends are among some nodes, and that is wanted. */
  find(wiring: Wiring, among: readonly string[], isWanted: (match: Match) => boolean): Match | undefined {
    const [first, ...others] = this.ends;
    for (const id of first === undefined ? [] : among) {
      let match = this.extended(NO_MATCH, wiring, first!, id);
      for (const end of others) {
        const before = match;
        match =
          before &&
          among.reduce<Match | undefined>(
            (found, each) => found ?? this.extended(before, wiring, end, each),
            undefined,
          );
      }
      if (match && isWanted(match)) return match;
    }
    return undefined;
  }

  /** The match with one more of the rule's ends, and all that feeds it. */
  private extended(before: Match, wiring: Wiring, end: string, found: string): Match | undefined {
    const { rule, inside } = this;
    if (wiring.graph.nodes[found]!.type !== rule.nodes[end]!.type) return undefined;
    const ids = new Set(before.ids);
    const inputs = new Map(before.inputs);
    const pairs = new Set(before.pairs);
    const open = [[end, found] as const];

    const bind = (port: string, key: string, entry: InputEntry | undefined): boolean => {
      if (!inputs.has(port)) inputs.set(port, { key, entry });
      return inputs.get(port)!.key === key && this.takes(port, entry);
    };
    const portOf = ({ source }: Feed): string | undefined =>
      source && getOwn(rule.nodes, source.node)?.type === GROUP_INPUT
        ? source.output || Object.keys(rule.inputs)[0]
        : undefined;
    const agree = (wanted: Feed, given: Feed): boolean => {
      const port = portOf(wanted);
      if (port !== undefined)
        return !!given.source && bind(port, JSON.stringify([given.key]), { from: referenceTo(given.source) });
      if (!wanted.source || !given.source) return wanted.key === given.key;
      open.push([wanted.source.node, given.source.node]);
      return wanted.source.output === given.source.output;
    };

    for (const [own, id] of open) {
      if (pairs.has(JSON.stringify([own, id]))) continue;
      pairs.add(JSON.stringify([own, id]));
      ids.add(id);
      const node = getOwn(wiring.graph.nodes, id);
      const model = getOwn(rule.nodes, own);
      if (!node || node.type !== model?.type || !node.muted !== !model.muted) return undefined;
      for (const input of inside.inputsOf(own, node)) {
        const wanted = inside.feedsOf(own, input);
        const given = wiring.feedsOf(id, input);
        const port = wanted.length === 1 ? portOf(wanted[0]!) : undefined;
        const isSame =
          port === undefined
            ? wanted.length === given.length && wanted.every((each, index) => agree(each, given[index]!))
            : bind(port, wiring.keyAt(id, input), wiring.entryAt(id, input));
        if (!isSame) return undefined;
      }
    }
    const given = this.outputs.filter(([, { node }]) => node === end);
    const outputs = given.map(([port, { output }]) => [referenceTo({ node: found, output }), port] as const);
    return { ids, inputs, pairs, outputs: new Map([...before.outputs, ...outputs]) };
  }

  /** A loose node may hold what the rule's own input refuses, such as a weight below 0. */
  private takes(port: string, entry: InputEntry | undefined): boolean {
    const spec = getOwn(this.rule.inputs, port);
    if (!spec || isWire(entry)) return spec !== undefined;
    if (entry === undefined) return spec.default === undefined;
    return orElse(
      () => spec.type === 'species' || readLiteral(spec, entry, {}) !== undefined,
      () => false,
    );
  }
}

/** Puts one node of a type in the place of a match. Those of its nodes that something else reads stay too. */
export function folded(
  wiring: Wiring,
  match: Match,
  { id, type }: { id: string; type: string },
  mayGo: (id: string) => boolean,
): Graph {
  const { graph } = wiring;
  const inputs = [...match.inputs].flatMap(([port, { entry }]) => (entry === undefined ? [] : [[port, entry]]));
  const redirect = (reference: string): string => {
    const output = match.outputs.get(referenceTo(wiring.sourceOf(reference)));
    return output === undefined ? reference : referenceTo({ node: id, output });
  };
  const rewired = mapNodes(graph, (node, each) => (match.ids.has(each) ? node : rewire(node, redirect)));
  const result = putNode(rewired, id, { type, inputs: Object.fromEntries(inputs) });

  const spare = new Set([...match.ids].filter(mayGo));
  for (const each of spare)
    for (const source of sourcesIn(graph, graph.nodes[each]!))
      if (wiring.passesOn(source) && mayGo(source)) spare.add(source);
  const needed = new Set(Object.keys(result.nodes).filter((each) => !spare.has(each)));
  for (const each of needed)
    for (const source of sourcesIn(result, result.nodes[each]!)) if (spare.delete(source)) needed.add(source);
  const origin = { ...jointOrigin([...spare].map((each) => graph.nodes[each]!)), isFolded: true };
  return removeNodes(putNode(result, id, withOrigin(result.nodes[id]!, origin)), spare);
}
