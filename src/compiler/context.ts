import { fail, warning } from '../document/problems';
import { cleanName } from '../document/text';
import { ORDER } from '../ir/columns';
import { float, Value, VARIES, vec3, type Bool, type Float, type Memory } from '../ir/value';
import type { BuildContext } from '../sdk/context';
import { Job } from '../sdk/resources';
import type { Remembered } from '../sdk/signals';
import type { Ground } from '../sdk/terrain';
import { ALL_SPECIES } from '../sdk/whole-species';
import { world } from '../sdk/world';
import { literalKey, type FlatGraph, type FlatNode } from './expand';
import { recall, type Parts } from './parts';
import { isAmong } from './signals';
import { useNode } from './used-node';

export interface ContextHost {
  readonly graph: FlatGraph;
  readonly parts: Parts;
  readonly ground: Ground | undefined;
  readonly hasFloors: boolean;
  /** The nodes that are built before this one because they feed it. */
  feeders(): readonly FlatNode[];
  /** Notes values that the node made but does not output. */
  made(value: unknown): void;
  afterwards(finish: () => void): void;
}

export function contextFor(node: FlatNode, host: ContextHost): BuildContext {
  const { parts, graph } = host;
  let jobCount = 0;
  let otherCount = 0;
  const newJobKey = (name: string): string => `${node.key}#${name}#${jobCount++}`;
  const handleOf = <T extends 'float' | 'vec3'>(memory: Memory): Remembered<T> => ({
    value: recall(memory),
    keep: (next) => host.made((memory.next = next)),
    passOn(value, keepsPace) {
      memory.keepsPace = keepsPace;
      host.made((memory.passedOn = value));
    },
  });
  const remember: BuildContext['remember'] = (name, initial) => {
    const memory: Memory = { use: { role: 'memory' }, key: `${node.key}#${name}`, name, initial };
    host.made(initial);
    return handleOf(memory);
  };
  const report: BuildContext['report'] = (job, name, next, first) => {
    const initial = first ?? (next.type === 'vec3' ? vec3(0) : float(0));
    host.made([next, initial]);
    const memory: Memory = { use: { role: 'report', job: job.key }, key: `${job.key}#${name}`, name, initial, next };
    parts.reports.push({ node, memory });
  };
  /** This node's own. */
  const counters: Parts['counters'] = [];
  const count = (role: 'event' | 'deaths', name: string, happens: Bool | Float, species?: readonly string[]): void => {
    const memory: Memory = { use: { role }, key: `${node.key}#${role}:${name}`, name, initial: float(0) };
    host.made((memory.next = recall<'float'>(memory).add(happens.type === 'bool' ? happens.toFloat() : happens)));
    counters.push({ node, memory, species });
    parts.counters.push(counters.at(-1)!);
  };

  const context: BuildContext = {
    key: node.stream,
    dimensions: graph.settings.world.dimensions,
    edges: graph.settings.world.edges,
    ground: host.ground,
    isInGame: graph.isInGame ?? false,
    hasFloors: host.hasFloors,
    variantOf: (input) => graph.variants.get(literalKey(node.key, input)),
    remember,
    rememberForAll: (name, initial) =>
      handleOf({ use: { role: 'memory' }, key: `${node.key}#${name}`, name, initial: float(initial), isForAll: true }),
    implied: node.implied,
    playing(name, initial) {
      const memory: Memory = { use: { role: 'playing' }, key: `${node.key}#playing:${name}`, name, initial };
      host.made(initial);
      parts.counters.push({ node, memory });
      return handleOf(memory);
    },
    use: (used, inputs, blame) => useNode(used, inputs, context, node.path, blame),
    explainReduction: (reduction) => void parts.reductions.set(reduction.result, { ...reduction, node }),
    explain(name, value, working) {
      if (!parts.terms.has(node)) parts.terms.set(node, []);
      parts.terms.get(node)!.push({ name, value, working });
    },
    attribute(written, initial) {
      const name = cleanName(written);
      if (!parts.attributes.has(name)) {
        const memory: Memory = { use: { role: 'attribute' }, key: `#${name}`, name, initial };
        memory.passedOn = recall(memory);
        parts.attributes.set(name, memory);
      }
      parts.offered.push({ node, memory: parts.attributes.get(name)! });
      return recall(parts.attributes.get(name)!);
    },
    record(role) {
      const memory: Memory = { use: { role }, key: `${node.key}#${role}`, name: role, initial: float(-1) };
      parts.counters.push({ node, memory });
      return handleOf(memory);
    },
    offer: (value, modes) =>
      void parts.offered.push({
        node,
        memory: memoryBehind(value),
        modes: modes?.names,
        clock: modes && memoryBehind(modes.clock),
      }),
    order() {
      const [goal, state] = Object.entries({ goal: vec3(0), state: float(ORDER.none) }).map(([name, initial]) => {
        const memory: Memory = { use: { role: 'order' }, key: `${node.key}#order:${name}`, name, initial };
        memory.next = recall(memory);
        parts.counters.push({ node, memory });
        return memory;
      });
      return { goal: recall(goal!), state: handleOf(state!) };
    },
    nameOther(name, species, next) {
      const counter = counters.find(({ memory }) => memory.name === name)!;
      const use = { role: 'other', of: counter.memory.key, species } as const;
      host.made(next);
      const memory: Memory = { use, key: `${use.of}#other${otherCount++}`, name, initial: float(-1), next };
      parts.counters.push({ ...counter, memory });
    },
    count: (name, happens, species) => count('event', name, happens, species),
    event(name, condition, species) {
      const wasOn = remember(`was ${name}`, float(0));
      wasOn.keep(condition.toFloat());
      count('event', name, condition.and(wasOn.value.eq(0)), species);
    },
    expose(name, next, species, summary) {
      host.made(next);
      const use: Memory['use'] = summary ? { role: 'plot', summary } : { role: 'memory' };
      parts.exposed.push({ node, species, memory: { use, key: `${node.key}#${name}`, name, initial: float(0), next } });
    },
    histogram(name, next, species, binning) {
      host.made([next, binning]);
      const memory: Memory = { use: { role: 'histogram' }, key: `${node.key}#histogram`, name, initial: next, next };
      parts.exposed.push({ node, species, memory, binning });
    },
    impose: (rule) => void parts.imposed.set(node, [...(parts.imposed.get(node) ?? []), rule]),
    imposedRules: () => host.feeders().flatMap((feeder) => parts.imposed.get(feeder) ?? []),
    job(definition, input) {
      const key = newJobKey(definition.name);
      parts.jobs.push({ key, node, input, definition });
      return new Job(key);
    },
    liveJob(definition, input, every) {
      const key = newJobKey(definition.name);
      parts.jobs.push({ key, node, input, definition, every });
      return new Job(key);
    },
    report,
    tell: report,
    bake(resolution, lanes, folds = []) {
      const key = newJobKey('field');
      host.made(lanes);
      parts.jobs.push({ key, node, input: { resolution, size: world.size }, lanes, folds });
      return new Job(key);
    },
    cellJob(definition, input, planes, standIn) {
      const key = newJobKey(definition.name);
      host.made(planes);
      parts.jobs.push({ key, node, input, definition, planes, standIn });
      return new Job(key);
    },
    addField(field) {
      host.made(field);
      parts.fields.push({ ...field, node });
    },
    deposit(deposit, species) {
      const isMade: Bool = new Value('bool', { kind: 'trait', trait: 'deposits' }, [], { varies: VARIES.agent });
      host.made(deposit);
      parts.deposits.push({ ...deposit, node, species, isMade });
      return isMade;
    },
    show: (item) => void parts.scenery.push({ node, item }),
    addSpecies(species) {
      host.made(species);
      parts.species.push({ ...species, node });
      if (species.dies) count('deaths', 'died', species.dies);
    },
    speciesAmong: (named = [ALL_SPECIES]) => parts.species.filter((each) => isAmong(each, named)),
    afterwards: (finish) => host.afterwards(finish),
    warn(message, { input, when, fix } = {}) {
      const place = { path: node.path, ...(input && { input }) };
      const problem = warning(fix === 'wire' ? 'unwired' : 'no-effect', message, place);
      parts.warnings.push({ node, when, problem: fix === 'reset' ? { ...problem, isMendedByReset: true } : problem });
    },
    check: (values, input, judge) => void parts.checks.push({ node, values, input, judge }),
    fail: (message, input) => fail('bad-wire', message, { path: node.path, input }),
  };
  return context;
}

function memoryBehind({ source }: Value): Memory {
  if (source.kind !== 'memory') throw new Error('Only what is remembered can be offered to the host.');
  return source.memory;
}
