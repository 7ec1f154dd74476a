import { formatCount, LIMITS } from '../document/limits';
import { fail, GraphError, quote, type Problem } from '../document/problems';
import { RateError, Value, type Rate } from '../ir/value';
import { postOrder } from '../ir/walk';
import type { WireType } from '../sdk/ports';
import type { Ground } from '../sdk/terrain';
import { contextFor } from './context';
import { keyOf, literalKey, outputKey, type FlatGraph, type FlatNode, type FlatWire } from './expand';
import { Parts, type BuiltSpecies } from './parts';
import { ALL_SPECIES } from '../sdk/whole-species';
import { constantSignals, literalSignal, NO_SPECIES, receive, signalOf, type Signal } from './signals';

export interface OutputFacts {
  readonly type: WireType;
  readonly rate: Rate;
}

/** Inputs of one node, and the keys of the species that work them out. */
interface Handed {
  readonly inputs: readonly string[];
  readonly to: readonly unknown[];
}

/** Runs every node's `build`, each after those that feed it, and checks the types and rates of the wires. */
export class GraphBuild {
  readonly parts = new Parts();
  readonly problems: Problem[] = [];
  ground: Ground | undefined;
  /** Whether every species, every field and the terrain were built, so that a plan can be made. */
  readonly isRunnable: boolean;

  private readonly outputs = new Map<string, ReadonlyMap<string, readonly Signal[]>>();
  private readonly failed = new Set<FlatNode>();
  private readonly finishers: { node: FlatNode; finish: () => void }[] = [];
  private readonly terrain: FlatNode | undefined;
  private readonly hasFloors: boolean;
  /** Without delayed wires, and with them. */
  private readonly sources = [new Map<FlatNode, FlatNode[]>(), new Map<FlatNode, FlatNode[]>()];
  private handed: Map<FlatNode, Handed> | undefined;
  private fed: Map<FlatNode, BuiltSpecies[]> | undefined;
  private runningNodes: readonly FlatNode[] | undefined;
  private isTooLarge = false;
  private feedingMuted: Set<FlatNode> | undefined;

  constructor(private readonly graph: FlatGraph) {
    const nodes = [...graph.nodes.values()];
    const terrains = nodes.filter((node) => gives(node, 'terrain'));
    this.terrain = terrains[0];
    this.hasFloors = nodes.some((node) => node.primitive?.laysFloor);
    for (const extra of terrains.slice(1)) {
      this.attempt(extra, () =>
        fail('format', 'A graph has one Terrain. Wire every feature into the same one.', { path: extra.path }),
      );
    }
    postOrder(
      nodes,
      (node) => this.sourcesOf(node, false),
      (node) => this.build(node),
      (loop) => this.reportCycle(loop),
    );
    for (const { node, finish } of this.finishers) this.attempt(node, finish);
    const roots = nodes.filter((node) => gives(node, 'species') || gives(node, 'terrain') || gives(node, 'field'));
    this.isRunnable = this.upstreamOf(roots).every((node) => !this.failed.has(node));
  }

  /** The nodes that matter though nothing is wired from them: species, the terrain, and those that the host reads or that change a field. */
  roots(): FlatNode[] {
    const { species, exposed, deposits, fields } = this.parts;
    const reporters = exposed.filter(({ node }) => node.primitive?.role === 'reporter');
    const ruled = fields.filter(({ hasOwnRule }) => hasOwnRule);
    const ends = [...this.graph.nodes.values()].filter(
      (node) => node.primitive && Object.keys(node.outputs).length === 0 && this.hasBuilt(node),
    );
    return [
      ...[...species, ...reporters, ...deposits, ...ruled].map(({ node }) => node),
      ...ends,
      ...(this.terrain ? [this.terrain] : []),
    ];
  }

  /** Those and all that feed them. */
  running(): readonly FlatNode[] {
    return (this.runningNodes ??= this.upstreamOf(this.roots()));
  }

  /** These nodes and all that feed them. */
  upstreamOf(roots: readonly FlatNode[], withDelayed = true): FlatNode[] {
    const found: FlatNode[] = [];
    const sourcesOf = (node: FlatNode): FlatNode[] => this.sourcesOf(node, withDelayed);
    postOrder(roots, sourcesOf, (node) => found.push(node));
    return found;
  }

  /** The nodes that a species works out: those that feed it or `also`, and those that other nodes hand to it by name. */
  feedersOf(species: FlatNode, also: readonly FlatNode[] = []): FlatNode[] {
    const handed = (this.handed ??= this.findHanded());
    if (handed.size === 0) return this.upstreamOf([species, ...also]);
    const given = [...handed].flatMap(([node, { to, inputs }]) =>
      to.includes(species.key) || to.includes(ALL_SPECIES)
        ? this.findSources(node, (name) => inputs.includes(name))
        : [],
    );
    const found: FlatNode[] = [];
    const sourcesOf = (node: FlatNode): FlatNode[] =>
      handed.has(node)
        ? this.findSources(node, (name) => !handed.get(node)!.inputs.includes(name))
        : this.sourcesOf(node, true);
    postOrder([species, ...also, ...given], sourcesOf, (node) => found.push(node));
    return found;
  }

  speciesFedBy(node: FlatNode): BuiltSpecies[] {
    return (this.fed ??= this.speciesByFeeder()).get(node) ?? [];
  }

  /** The species that a node feeds. For one that feeds none, those of its nearest source that does, or else all. */
  speciesServedBy(node: FlatNode): BuiltSpecies[] {
    const all = this.parts.species;
    const seen = new Set([node]);
    for (let ring = [node]; ring.length > 0;) {
      const served = new Set(ring.flatMap((each) => this.speciesFedBy(each)));
      if (served.size > 0 || ring.some((each) => this.feedsMuted(each))) return [...served];
      ring = ring.flatMap((each) => this.sourcesOf(each, true)).filter((each) => !seen.has(each) && seen.add(each));
    }
    return all;
  }

  /** The species that a node feeds. For one that feeds none, those that the nearest group round it feeds or holds, or else all. */
  speciesAround(node: FlatNode): BuiltSpecies[] {
    const { nodes } = this.graph;
    const all = this.parts.species;
    if (this.speciesFedBy(node).length > 0 || this.feedsMuted(node)) return this.speciesFedBy(node);
    for (let depth = node.path.length - 1; depth > 0; depth--) {
      const group = keyOf(node.path.slice(0, depth));
      if (nodes.get(group)!.isInline) continue;
      const outputs = nodes.get(outputKey(group));
      const fed = outputs ? this.speciesFedBy(outputs) : [];
      const served = all.filter((species) => fed.includes(species) || species.node.key.startsWith(`${group}/`));
      if (served.length > 0 || (outputs && this.feedsMuted(outputs))) return served;
    }
    return all;
  }

  /** What was meant for a muted species must not fall to the others. */
  private feedsMuted(node: FlatNode): boolean {
    const { mutedFeeds, nodes } = this.graph;
    this.feedingMuted ??= new Set(this.upstreamOf(mutedFeeds.flatMap(([, feeder]) => nodes.get(feeder) ?? [])));
    return this.feedingMuted.has(node);
  }

  /** The type and rate of each output, by `literalKey`. */
  facts(): Map<string, OutputFacts> {
    const facts = new Map<string, OutputFacts>();
    for (const [key, outputs] of this.outputs) {
      for (const [name, [signal]] of outputs) {
        if (!signal) continue;
        facts.set(literalKey(key, name), {
          type: signal.type,
          rate: signal.value instanceof Value ? signal.value.rate : 'constant',
        });
      }
    }
    return facts;
  }

  private speciesByFeeder(): Map<FlatNode, BuiltSpecies[]> {
    const fed = new Map<FlatNode, BuiltSpecies[]>();
    for (const species of this.parts.species)
      for (const node of this.feedersOf(species.node)) (fed.get(node) ?? fed.set(node, []).get(node)!).push(species);
    return fed;
  }

  private sourcesOf(node: FlatNode, withDelayed: boolean): FlatNode[] {
    const known = this.sources[+withDelayed]!;
    let sources = known.get(node);
    if (!sources) {
      const isAlike = withDelayed && ![...node.wires.keys()].some((name) => node.inputs[name]!.delayed);
      sources = isAlike
        ? this.sourcesOf(node, false)
        : this.findSources(node, (name) => withDelayed || !node.inputs[name]!.delayed);
      known.set(node, sources);
    }
    return sources;
  }

  private findHanded(): Map<FlatNode, Handed> {
    const handed = new Map<FlatNode, Handed>();
    for (const node of this.running()) {
      const inputs = [...node.wires.keys()].filter((name) => node.inputs[name]!.isWorkedOutBy);
      if (inputs.length === 0 || !this.hasBuilt(node)) continue;
      const to = this.signalsAt(node, node.inputs[inputs[0]!]!.isWorkedOutBy!).map(({ value }) => value);
      if (to.length > 0) handed.set(node, { inputs, to });
    }
    return handed;
  }

  private findSources(node: FlatNode, isFollowed: (input: string) => boolean): FlatNode[] {
    const sources: FlatNode[] = [];
    for (const [name, wires] of node.wires) {
      if (!isFollowed(name)) continue;
      for (const wire of wires) {
        const source = this.graph.nodes.get(wire.node);
        if (source && !gives(source, 'species')) sources.push(source);
      }
    }
    return this.terrain && node.primitive?.readsGround ? [...sources, this.terrain] : sources;
  }

  private reportCycle(loop: FlatNode[]): void {
    if (loop.some((node) => this.failed.has(node))) return;
    const depth = loop.reduce((least, node) => Math.min(least, node.path.length), Infinity);
    const ids = [...new Set(loop.toReversed().map((node) => node.path[depth - 1]!))];
    const shown = [...ids.slice(0, 8).map(quote), ...(ids.length > 8 ? ['…'] : []), quote(ids[0])].join(' → ');
    const path = loop.at(-1)!.path.slice(0, depth);
    this.problems.push({
      severity: 'error',
      code: 'cycle',
      message: `These nodes feed each other in a cycle: ${shown}. Cut one of the wires.`,
      path,
    });
    for (const node of loop) this.failed.add(node);
  }

  private build(node: FlatNode): void {
    if (node.broken || this.sourcesOf(node, false).some((source) => this.failed.has(source))) this.failed.add(node);
    if (this.failed.has(node)) return;
    this.attempt(node, () => {
      if (this.parts.valueCount > LIMITS.builtOperations) return this.refuseAsTooMany(node);
      const names = Object.keys(node.inputs);
      if (!node.primitive) {
        const passed = new Map(names.map((name) => [name, this.signalsAt(node, name)]));
        this.noteMaker(node, [...passed.values()]);
        this.outputs.set(node.key, passed);
        return;
      }
      const read = (name: string): unknown => {
        const values = this.signalsAt(node, name).map((signal) => signal.value);
        this.noteMaker(node, values);
        return node.inputs[name]!.many ? values : values[0];
      };
      const inputs = Object.fromEntries(
        names.map((name) => [name, node.inputs[name]!.delayed ? () => read(name) : read(name)]),
      );
      const context = contextFor(node, {
        graph: this.graph,
        parts: this.parts,
        ground: node.primitive.readsGround ? this.ground : undefined,
        hasFloors: this.hasFloors,
        feeders: () => this.upstreamOf([node], false),
        made: (value) => this.noteMaker(node, value),
        afterwards: (finish) => this.finishers.push({ node, finish }),
      });
      const built: Record<string, unknown> = node.primitive.build(inputs, context);
      this.noteMaker(node, built);
      const outputs = Object.entries(node.primitive.outputs);
      const odd = outputs.find(([name, type]) => DATA_TYPES.includes(type) && !(built?.[name] instanceof Value));
      if (odd) context.fail(`Its build should return ${quote(odd[0])}, made with the kit's float, vec3 or bool.`);
      this.outputs.set(node.key, new Map(outputs.map(([name, type]) => [name, [signalOf(type, built[name])]])));
      if (node === this.terrain) this.ground = Object.values(built)[0] as Ground;
    });
  }

  /** Only the first such node says so. */
  private refuseAsTooMany(node: FlatNode): void {
    this.failed.add(node);
    if (this.isTooLarge) return;
    this.isTooLarge = true;
    const message = `The nodes come to more than the limit of ${formatCount(LIMITS.builtOperations)} operations. Use fewer.`;
    fail('limit', message, { path: node.path });
  }

  hasBuilt(node: FlatNode): boolean {
    return !this.failed.has(node);
  }

  signalsAt(node: FlatNode, input: string): Signal[] {
    const spec = node.inputs[input]!;
    const wires = node.wires.get(input);
    if (!wires) {
      const key = literalKey(node.key, input);
      const literal = this.graph.literals.get(key);
      if (literal === undefined) return [];
      return node.isFixed && DATA_TYPES.includes(spec.type)
        ? constantSignals(literal)
        : [literalSignal(spec, key, literal)];
    }
    const place = { path: node.path, input };
    const arriving = wires.length === 1 ? this.signalsOn(wires[0]!) : wires.flatMap((wire) => this.signalsOn(wire));
    if (arriving.length > 1 && !spec.many)
      fail('bad-wire', `This input takes one wire, not ${arriving.length}.`, place);
    if (arriving.length > MAX_SIGNALS)
      fail('limit', `This input has more than the limit of ${formatCount(MAX_SIGNALS)} wires.`, place);
    if (arriving.length === 0) return constantSignals(spec.default);
    const received = (signal: Signal): Signal[] => receive(signal, spec, node.primitive?.title ?? 'the group', place);
    return arriving.length === 1 ? received(arriving[0]!) : arriving.flatMap(received);
  }

  signalsOn({ node, output }: FlatWire): readonly Signal[] {
    const source = this.graph.nodes.get(node);
    if (node === NO_SPECIES || (source && gives(source, 'species'))) return [{ type: 'species', value: node }];
    return this.outputs.get(node)?.get(output) ?? [];
  }

  private noteMaker(node: FlatNode, made: unknown): void {
    this.parts.noteMaker(node, valuesIn(made, []));
  }

  private attempt(node: FlatNode, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.failed.add(node);
      if (error instanceof GraphError) this.problems.push(...error.problems);
      else if (error instanceof RateError)
        this.problems.push({ severity: 'error', code: 'wrong-rate', message: error.message, path: node.path });
      else throw error;
    }
  }
}

const DATA_TYPES = ['float', 'vec3', 'number', 'bool'];
/** Groups that pass a list on twice would otherwise double it at every level. */
const MAX_SIGNALS = 50_000;

function gives(node: FlatNode, type: WireType): boolean {
  const outputs = node.primitive?.outputs;
  for (const first in outputs) return outputs[first] === type;
  return false;
}

function valuesIn(item: unknown, found: Value[]): Value[] {
  if (item instanceof Value) found.push(item as Value);
  else if (typeof item === 'object' && item !== null) for (const part of Object.values(item)) valuesIn(part, found);
  return found;
}
