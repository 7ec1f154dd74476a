import { fail, type ProblemPlace } from '../document/problems';
import type { Json } from '../document/types';
import { bool, float, Value, VARIES, vec3, type Bool, type Rate } from '../ir/value';
import { canConnect, isWireType, WIRE_TYPE_NAMES, type InputSpec, type WireType } from '../sdk/ports';
import { Literal } from '../sdk/resources';
import type { Ground } from '../sdk/terrain';
import { ALL_SPECIES } from '../sdk/whole-species';

/** What one wire carries, once the node behind it is built. */
export interface Signal {
  readonly type: WireType;
  readonly value: unknown;
}

export function signalOf(declared: WireType, value: unknown): Signal {
  return { type: value instanceof Value ? (value.type as WireType) : declared, value };
}

/** An unwired input: numbers become parameter slots, so that changing them needs no compile. */
export function literalSignal(spec: InputSpec, key: string, literal: Json): Signal {
  if (spec.type === 'choice' || spec.type === 'text') return { type: 'any', value: literal };
  if (spec.type === 'species') return { type: 'species', value: ALL_SPECIES };
  if (!isWireType(spec.type)) return { type: 'any', value: new Literal(key) };
  const type = Array.isArray(literal) ? 'vec3' : typeof literal === 'boolean' ? 'bool' : 'float';
  return { type, value: new Value(type, { kind: 'uniform', uniform: { kind: 'parameter', key } }) };
}

/** What is left of wires whose species are all muted: both their source and what they carry. */
export const NO_SPECIES = '#none';

/** Whether a species is one of those that some wires name. */
export function isAmong(
  { node, ghostsOf }: { readonly node: { readonly key: string }; readonly ghostsOf?: string },
  named: readonly string[],
): boolean {
  return (named.includes(ALL_SPECIES) && !ghostsOf) || named.includes(node.key);
}

/** A value that is built into the code. Nothing, for what no wire of numbers could carry. */
export function constantSignals(value: Json | undefined): Signal[] {
  if (typeof value === 'number') return [signalOf('float', float(value))];
  if (typeof value === 'boolean') return [signalOf('bool', bool(value))];
  return Array.isArray(value) ? [signalOf('vec3', vec3(...(value as [number, number, number])))] : [];
}

const RATE_NAMES: Readonly<Record<Rate, string>> = {
  constant: 'a constant',
  step: 'a value that changes every step',
  agent: 'a value per agent',
  neighbour: 'a value per neighbour',
  sample: 'a value per terrain sample',
};
const ALLOWED = { constant: 0, agent: VARIES.step | VARIES.agent, sample: VARIES.sample };

/** Checks a wire against the input that it reaches, and converts it where the types allow. */
export function receive(signal: Signal, spec: InputSpec, title: string, place: ProblemPlace): Signal[] {
  const wanted = spec.type as WireType;
  if (!canConnect(signal.type, wanted)) {
    const message = `This takes ${WIRE_TYPE_NAMES[wanted]}, but the wire carries ${WIRE_TYPE_NAMES[signal.type]}.`;
    fail('wrong-type', message, place);
  }
  if (signal.type === 'terrain' && wanted === 'obstacle') {
    return (signal.value as Ground).furniture.map((value) => ({ type: wanted, value }));
  }
  const { value } = signal;
  if (!(value instanceof Value)) return [signal];
  if (spec.rate && value.varies & ~ALLOWED[spec.rate]) {
    const advice =
      value.rate === 'neighbour' && spec.rate === 'agent'
        ? `: put Mean or Sum before ${title}`
        : `, but ${title} needs ${RATE_NAMES[spec.rate]} here`;
    fail('wrong-rate', `This is ${RATE_NAMES[value.rate]}${advice}.`, place);
  }
  const needsNumber = value.type === 'bool' && (wanted === 'float' || wanted === 'number') && !spec.keepsBool;
  return [needsNumber ? signalOf('float', (value as Bool).toFloat()) : signal];
}
