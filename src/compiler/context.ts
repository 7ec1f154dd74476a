import { fail } from '../document/problems';
import { cleanName } from '../document/text';
import type { Memory } from '../ir/sources';
import { float, Value, VARIES, vec3 } from '../ir/value';
import type { BuildContext } from '../sdk/node';
import { Job } from '../sdk/resources';
import type { Ground } from '../sdk/terrain';
import { world } from '../sdk/world';
import { literalKey, type FlatGraph, type FlatNode } from './expand';
import type { Parts } from './parts';

export const ATTRIBUTE_PREFIX = '#attribute:';

/** Starts the keys of the memory that a live job reads. */
export function toldPrefix(jobKey: string): string {
  return `${jobKey}#told:`;
}

export interface ContextHost {
  readonly graph: FlatGraph;
  readonly parts: Parts;
  readonly ground: Ground | undefined;
  /** The nodes that are built before this one because they feed it. */
  feeders(): readonly FlatNode[];
  /** Notes values that the node made but does not output. */
  made(value: unknown): void;
  afterwards(finish: () => void): void;
}

export function contextFor(node: FlatNode, host: ContextHost): BuildContext {
  const { parts, graph } = host;
  const recall = <T extends Value['type']>(type: T, memory: Memory): Value<T> =>
    new Value(type, { kind: 'memory', memory }, [], { varies: VARIES.agent });
  let jobCount = 0;
  const newJobKey = (name: string): string => `${node.key}#${name}#${jobCount++}`;

  return {
    key: node.stream,
    dimensions: graph.settings.world.dimensions,
    edges: graph.settings.world.edges,
    ground: host.ground,
    variantOf: (input) => graph.variants.get(literalKey(node.key, input)),
    remember(name, initial) {
      const memory: Memory = { key: `${node.key}#${name}`, initial };
      host.made(initial);
      return { value: recall(initial.type, memory), keep: (next) => host.made((memory.next = next)) };
    },
    attribute(name, fallback) {
      const key = ATTRIBUTE_PREFIX + cleanName(name);
      if (!parts.attributes.has(key)) parts.attributes.set(key, { key, initial: fallback });
      return recall('float', parts.attributes.get(key)!);
    },
    event(name, condition) {
      const memory: Memory = { key: `${node.key}#event:${name}`, initial: float(0) };
      const counter = recall('float', memory);
      const began = counter.mul(0.5).floor();
      const wasOn = counter.sub(began.mul(2)).gt(0.5);
      memory.next = began.add(condition.and(wasOn.not()).toFloat()).mul(2).add(condition.toFloat());
      host.made(memory.next);
      parts.events.push({ node, name, counter, memory });
    },
    expose(name, next, species) {
      host.made(next);
      parts.exposed.push({
        node,
        species,
        value: recall('float', { key: `${node.key}#${name}`, initial: float(0), next }),
      });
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
    tell(job, name, value, first) {
      const initial = first ?? (value.type === 'vec3' ? vec3(0) : float(0));
      host.made([value, initial]);
      parts.told.push({ node, value: recall(value.type, { key: toldPrefix(job.key) + name, initial, next: value }) });
    },
    bake(resolution, lanes) {
      const key = newJobKey('field');
      host.made(lanes);
      parts.jobs.push({ key, node, input: { resolution, size: world.size }, lanes });
      return new Job(key);
    },
    show: (item) => void parts.scenery.push({ node, item }),
    addSpecies(species) {
      host.made(species);
      parts.species.push({ ...species, node });
    },
    afterwards: (finish) => host.afterwards(finish),
    fail: (message, input) => fail('bad-wire', message, { path: node.path, input }),
  };
}
