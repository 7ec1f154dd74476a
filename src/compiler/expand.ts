import { KNOWN_KEYS } from '../document/graph-schema';
import { unusedKeyWarning, misspeltKeys, misspeltSettings } from '../document/keys';
import { didYouMean, fail, GraphError, nearestOrAll, quote } from '../document/problems';
import type { ProblemPlace, Problem } from '../document/problems';
import { compareText } from '../document/text';
import { GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, getOwn, settingsOf } from '../document/types';
import type { Graph, GraphDocument, GraphNode, InputEntry, Json, RunSettings } from '../document/types';
import { isWire, referencesOf, resolveReference, unwiredValue } from '../document/wires';
import { adaptedTo, isGroup } from '../sdk/node';
import type { Adaptation, GroupDefinition, NodeDefinition, NodeLibrary, PrimitiveDefinition } from '../sdk/node';
import { isWireType, type InputSpec } from '../sdk/ports';
import { boundaryDefinition, checkExpansion, definitionsFor, type Definitions } from './definitions';
import { readLiteral } from './literals';
import { NO_SPECIES } from './signals';

export interface FlatWire {
  readonly node: string;
  readonly output: string;
}

export interface FlatNode {
  readonly key: string;
  /** Names its random numbers. It is the key, less the ids of `inline` groups. */
  readonly stream: string;
  readonly path: readonly string[];
  readonly label: string;
  /** Left out at a group's boundary and at a reroute, where each input passes to the output of its name. */
  readonly primitive: PrimitiveDefinition | undefined;
  /** The node that it `implies`. */
  readonly implied?: PrimitiveDefinition;
  readonly inputs: Readonly<Record<string, InputSpec>>;
  readonly outputs: NodeDefinition['outputs'];
  readonly wires: ReadonlyMap<string, readonly FlatWire[]>;
  /** Whether a problem has been reported on it, so that it cannot be built. */
  readonly broken: boolean;
  /** Inside a built-in group, where no slider reaches, so that its values need no parameter slots. */
  readonly isFixed?: boolean;
  /** The Outputs node of a group, from which the wires that leave that group start. */
  readonly isGroupOutput?: boolean;
  /** A group whose nodes run as they would outside it. */
  readonly isInline?: boolean;
}

/** A document with its groups opened out and its values checked. */
export interface FlatGraph {
  readonly settings: RunSettings;
  readonly nodes: ReadonlyMap<string, FlatNode>;
  /** Each muted Species, as its id and the key of a node that is wired into it. */
  readonly mutedFeeds: readonly (readonly [species: string, feeder: string])[];
  /** The value of every unwired input by `literalKey`, and of each `HostValue` by its key. */
  readonly literals: ReadonlyMap<string, Json>;
  /** The keys of those among them that the plan may depend on. */
  readonly compiledIn: ReadonlySet<string>;
  /** The class of each input that has a `variant` and a known value, by `literalKey`. */
  readonly variants: ReadonlyMap<string, number>;
  /** Equal for two documents that compile to the same plan, which is how a slider avoids a compile. */
  readonly structure: string;
  readonly problems: readonly Problem[];
  /** Nodes' own warnings about their settings. */
  readonly advice: readonly Problem[];
  /** As in a node's `BuildContext`. */
  readonly isInGame?: boolean;
  readonly hasStartFile?: boolean;
}

/** Joins ids so that no two paths give the same key, whatever characters the ids hold. */
export function keyOf(path: readonly string[]): string {
  return path.length === 1 ? escaped(path[0]!) : path.map(escaped).join('/');
}

function escaped(id: string): string {
  return /[%/#.]/.test(id) ? id.replace(/[%/#.]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`) : id;
}

export function literalKey(nodeKey: string, input: string): string {
  return `${nodeKey}.${input}`;
}

/** The key of a group's Outputs node, from that of the group's own node. */
export function outputKey(groupKey: string): string {
  return `${groupKey}#out`;
}

/** Whether a value can go straight into a slot, with no need to expand the document again. */
export function fitsSlot({ literals, compiledIn }: FlatGraph, key: string, value: Json): boolean {
  return literals.has(key) && !compiledIn.has(key) && typeof literals.get(key) === typeof value;
}

const MOST_SUGGESTIONS = 20;
/** Reroutes may run in a circle, which is only reported later. */
const MOST_HOPS = 64;

interface Scope {
  readonly graph: Graph;
  readonly group: GroupDefinition | undefined;
  readonly path: readonly string[];
  readonly streamPath: readonly string[];
  /** Set inside a built-in group. */
  readonly label: string | undefined;
}

/** Throws a `GraphError` where the document as a whole cannot be expanded. */
export function expand(document: GraphDocument, library: NodeLibrary): FlatGraph {
  const definitions = definitionsFor(document, library);
  checkExpansion(document, definitions);
  const expansion = new Expansion(definitions, misspeltSettings(document));
  expansion.addGraph({ graph: document, group: undefined, path: [], streamPath: [], label: undefined });
  const settings = settingsOf(document);
  const { nodes, literals, compiledIn, problems, advice, structure, mutedFeeds } = expansion;
  const variants = variantsIn(nodes, literals, compiledIn);
  const whole = JSON.stringify([settings.world.dimensions, settings.world.edges, structure, [...variants], mutedFeeds]);
  return { settings, nodes, mutedFeeds, literals, compiledIn, variants, problems, advice, structure: whole };
}

/** Follows wires out through groups, so that a value typed on a group's node picks the same code as one typed inside. */
function variantsIn(
  nodes: FlatGraph['nodes'],
  literals: FlatGraph['literals'],
  compiledIn: Set<string>,
): Map<string, number> {
  const typedValue = (node: FlatNode, input: string, hops = 0): Json | undefined => {
    const wire = node.wires.get(input)?.[0];
    if (!wire) {
      compiledIn.add(literalKey(node.key, input));
      return literals.get(literalKey(node.key, input));
    }
    const source = nodes.get(wire.node);
    return source && !source.primitive && hops < MOST_HOPS ? typedValue(source, wire.output, hops + 1) : undefined;
  };
  const variants = new Map<string, number>();
  for (const node of nodes.values()) {
    for (const name of Object.keys(node.inputs)) {
      if (!node.inputs[name]!.variant) continue;
      const { variant, min = -Infinity, max = Infinity } = node.inputs[name]!;
      const value = typedValue(node, name);
      if (variant && typeof value === 'number')
        variants.set(literalKey(node.key, name), variant(Math.min(Math.max(value, min), max)));
    }
  }
  return variants;
}

class Expansion {
  readonly nodes = new Map<string, FlatNode>();
  readonly literals = new Map<string, Json>();
  readonly compiledIn = new Set<string>();
  readonly structure: unknown[] = [];
  readonly advice: Problem[] = [];
  readonly mutedFeeds: [string, string][] = [];
  /** Every wire asks for that of its source. */
  private readonly adapted = new Map<GraphNode, NodeDefinition | undefined>();
  private readonly streams = new Set<string>();
  private readonly portTexts = new Map<NodeDefinition['inputs'], string>();
  private readonly portNumbers = new Map<string, number>();

  constructor(
    private readonly definitions: Definitions,
    readonly problems: Problem[],
  ) {}

  addGraph(scope: Scope): void {
    let outputNodes = 0;
    for (const [id, node] of Object.entries(scope.graph.nodes).sort(([a], [b]) => compareText(a, b))) {
      if (node.muted && this.definitionOf(node, scope)?.role === 'species') this.noteMutedFeeds(scope, id, node);
      if (node.muted || (scope.group && node.type === GROUP_INPUT)) continue;
      const path = [...scope.path, id];
      const definition = this.definitionOf(node, scope);
      if (!definition) {
        const hint = this.suggest(node.type, () => this.definitions.keys());
        this.report('unknown-node', `There is no node type ${quote(node.type)}.${hint}`, { path });
        this.add({
          key: keyOf(path),
          stream: '',
          path,
          label: '',
          primitive: undefined,
          inputs: {},
          outputs: {},
          wires: new Map(),
          broken: true,
        });
      } else if (node.type === GROUP_OUTPUT) {
        if (outputNodes++ > 0) this.report('format', 'A group has only one Outputs node.', { path });
        else this.addNode(scope, node, definition, path, outputKey(keyOf(scope.path)));
      } else {
        const label = this.addNode(scope, node, definition, path, keyOf(path));
        if (!isGroup(definition)) continue;
        const isBuiltIn = !node.type.startsWith(GROUP_PREFIX);
        const streamPath = node.inline === true ? scope.streamPath : [...scope.streamPath, id];
        this.addGraph({ graph: definition, group: definition, path, streamPath, label: isBuiltIn ? label : undefined });
      }
    }
  }

  private noteMutedFeeds(scope: Scope, id: string, { inputs = {} }: GraphNode): void {
    for (const reference of Object.values(inputs).flatMap(referencesOf)) {
      try {
        for (const wire of this.wiresOf(scope, { type: 'any' }, [reference], {})) this.mutedFeeds.push([id, wire.node]);
      } catch (error) {
        // A muted node may have faults.
        if (!(error instanceof GraphError)) throw error;
      }
    }
  }

  private definitionOf(node: GraphNode, scope: Scope): NodeDefinition | undefined {
    if (!this.adapted.has(node)) this.adapted.set(node, adaptedTo(node, this.definitions.get(node.type)));
    return boundaryDefinition(node.type, scope.group) ?? this.adapted.get(node);
  }

  private addNode(scope: Scope, node: GraphNode, definition: NodeDefinition, path: string[], key: string): string {
    const label = scope.label ?? (node.type.startsWith(GROUP_PREFIX) ? 'group' : definition.type);
    if (scope.label === undefined) this.warnOfIdleKeys(node, definition, path);
    const problemsBefore = this.problems.length;
    for (const problem of (definition as Adaptation).problems ?? []) {
      if (problem.severity === 'error') this.problems.push({ ...problem, path });
      else if (scope.label === undefined) this.advice.push({ ...problem, path });
    }
    const wires = new Map<string, FlatWire[]>();
    for (const name of Object.keys(node.inputs ?? {})) {
      if (getOwn(definition.inputs, name)) continue;
      const hint = this.maySuggest ? nearestOrAll(name, Object.keys(definition.inputs)) : '';
      this.report('unknown-input', `${definition.title} has no such input.${hint}`, { path, input: name });
    }
    for (const [name, spec] of Object.entries(definition.inputs)) {
      try {
        const place = { path, input: name };
        const entry = asWireIfNaming(getOwn(node.inputs, name), spec, scope.graph, this.definitions);
        const found = isWire(entry) ? this.wiresOf(scope, spec, referencesOf(entry), place) : [];
        const typed = isWire(entry) ? unwiredValue(node, name) : entry;
        if (found.length > 0) wires.set(name, found);
        else this.addLiteral(literalKey(key, name), spec, typed === undefined ? spec.default : typed, place);
      } catch (error) {
        if (!(error instanceof GraphError)) throw error;
        this.problems.push(...error.problems);
      }
    }
    const primitive = isGroup(definition) || definition.role === 'reroute' ? undefined : definition;
    for (const { key: hostKey, fallback } of primitive?.hostValues ?? []) this.literals.set(hostKey, fallback);
    const impliedType = definition.implies?.(node.inputs ?? {});
    const implied = this.definitions.get(impliedType ?? '') as PrimitiveDefinition | undefined;
    if (impliedType && !implied)
      this.report('unknown-node', 'This value needs code that was not loaded. Put it in the graph, and load that.', {
        path,
      });
    const broken = this.problems.length > problemsBefore;
    this.structure.push(node.type, this.portsOf(definition), implied?.type);
    const wanted = keyOf([...scope.streamPath, path.at(-1)!]);
    const stream = this.streams.has(wanted) ? `${key}#own` : wanted;
    if (primitive) this.streams.add(stream);
    this.add({
      key,
      stream,
      path,
      label,
      primitive,
      implied,
      inputs: definition.inputs,
      outputs: definition.outputs,
      wires,
      broken,
      isFixed: scope.label !== undefined,
      isGroupOutput: node.type === GROUP_OUTPUT,
      isInline: node.inline === true,
    });
    return label;
  }

  /** Many nodes share a definition, so its ports go into the structure once, and are known by a number after that. */
  private portsOf({ inputs }: NodeDefinition): number | string {
    const text =
      this.portTexts.get(inputs) ??
      JSON.stringify(Object.entries(inputs).map(([name, spec]) => [name, spec.type, spec.many]));
    this.portTexts.set(inputs, text);
    const known = this.portNumbers.get(text);
    if (known === undefined) this.portNumbers.set(text, this.portNumbers.size);
    return known ?? text;
  }

  private add(node: FlatNode): void {
    this.nodes.set(node.key, node);
    this.structure.push(node.key, node.stream, node.broken, [...node.wires]);
  }

  private addLiteral(key: string, spec: InputSpec, entry: unknown, place: ProblemPlace): void {
    if (entry === undefined || (spec.type === 'species' && entry === 'own')) return;
    const isAllSpecies = spec.type === 'species' && entry === 'all';
    const value = isAllSpecies ? entry : readLiteral(spec, entry, place);
    this.literals.set(key, value);
    const compiles = spec.type === 'choice' || spec.type === 'text' || isAllSpecies;
    this.structure.push(key, compiles ? value : typeof value);
    // A file counts towards the limits of the whole graph.
    if (compiles || spec.type === 'file') this.compiledIn.add(key);
  }

  private wiresOf(scope: Scope, spec: InputSpec, references: readonly string[], place: ProblemPlace): FlatWire[] {
    if (!isWireType(spec.type)) fail('bad-wire', 'This input is typed in, and cannot be wired.', place);
    if (references.length > 1 && !spec.many)
      fail('bad-wire', `This input takes one wire, not ${references.length}.`, place);
    let namesSpecies = false;
    const wires = references.flatMap((reference) => {
      const source = resolveReference(scope.graph, reference);
      const node = getOwn(scope.graph.nodes, source.node);
      if (!node) {
        const hint = this.suggest(reference.split('.')[0]!, () => Object.keys(scope.graph.nodes));
        fail('bad-wire', `The wire comes from ${quote(reference)}, but there is no such node.${hint}`, place);
      }
      const path = [...scope.path, source.node];
      const definition = this.definitionOf(node, scope);
      if (node.muted) {
        const { outputs = {} } = definition ?? {};
        const given = getOwn(outputs, source.output ?? Object.keys(outputs)[0] ?? '');
        namesSpecies ||= spec.type === 'species' || (spec.type === 'any' && given === 'species');
        return [];
      }
      if (!definition) return [{ node: keyOf(path), output: '' }];
      const output = source.output ?? Object.keys(definition.outputs)[0];
      if (output === undefined || !Object.hasOwn(definition.outputs, output)) {
        const hint = this.maySuggest ? nearestOrAll(output ?? '', Object.keys(definition.outputs)) : '';
        fail(
          'bad-wire',
          `The node ${quote(source.node)} has no output${output === undefined ? '' : ` ${quote(output)}`}.${hint}`,
          place,
        );
      }
      if (node.type === GROUP_INPUT) return [{ node: keyOf(scope.path), output }];
      return [{ node: isGroup(definition) ? outputKey(keyOf(path)) : keyOf(path), output }];
    });
    // Unwired would mean the agent's own species or all of them, which would then stand in for the muted ones.
    return wires.length === 0 && namesSpecies ? [{ node: NO_SPECIES, output: '' }] : wires;
  }

  /** Each suggestion compares with every name, so a file full of faults gets them only for its first few. */
  private get maySuggest(): boolean {
    return this.problems.length < MOST_SUGGESTIONS;
  }

  private suggest(name: string, known: () => Iterable<string>): string {
    return this.maySuggest ? didYouMean(name, known()) : '';
  }

  private warnOfIdleKeys(node: GraphNode, { inputs }: NodeDefinition, path: string[]): void {
    if (!this.maySuggest) return;
    const strays = Object.keys(node).filter(
      (key) => Object.hasOwn(inputs, key) && !KNOWN_KEYS.node.some((known) => known === key),
    );
    const warnings = [
      ...strays.map((key) => unusedKeyWarning(key, ' It belongs inside "inputs".', { path })),
      ...misspeltKeys(node, KNOWN_KEYS.node, { path }),
    ];
    this.problems.push(...warnings.slice(0, MOST_SUGGESTIONS));
  }

  private report(code: Problem['code'], message: string, place: ProblemPlace): void {
    this.problems.push({ severity: 'error', code, message, ...place });
  }
}

/** `"species": "hawks"` is read as a wire from that node. */
function asWireIfNaming(
  entry: InputEntry | undefined,
  spec: InputSpec,
  graph: Graph,
  definitions: Definitions,
): InputEntry | undefined {
  if (spec.type !== 'species' || entry === undefined) return entry;
  if (entry === 'own' || entry === 'all') {
    // A node of that name is meant only if it could give a species.
    const type = getOwn(graph.nodes, entry)?.type ?? '';
    const role = definitions.get(type)?.role;
    if (
      !['species', 'ghosts', 'reroute'].includes(role ?? '') &&
      type !== GROUP_INPUT &&
      !type.startsWith(GROUP_PREFIX)
    )
      return entry;
  }
  const names = [entry].flat();
  return names.every((name) => typeof name === 'string') ? { from: names } : entry;
}
