import { quote, warning, type Problem } from '../../document/problems';
import { Value } from '../../ir/value';
import { postOrder } from '../../ir/walk';
import { WIRE_TYPE_NAMES, type InputSpec, type WireType } from '../../sdk/ports';
import type { GraphBuild } from '../build';
import { literalKey, type FlatGraph, type FlatNode, type FlatWire } from '../expand';
import { NO_SPECIES } from '../signals';

/** What found its way into the plan. */
export interface Used {
  readonly values: Pick<ReadonlySet<Value>, 'has'>;
  /** By `literalKey`. */
  readonly literals: ReadonlySet<string>;
}

/** A typed value that the plan never reads. It is worth a warning once it is not the usual one. */
export interface IdleValue {
  readonly key: string;
  readonly spec: InputSpec;
  readonly problem: Problem;
  /** The other way round: the node needs it, so it is worth a warning while it is the usual one. */
  readonly isLacking?: boolean;
}

export interface IdleInputs {
  readonly problems: readonly Problem[];
  readonly values: readonly IdleValue[];
  /** The nodes that have some effect. What feeds only an idle input is not among them, so one cause has one warning. */
  readonly working: ReadonlySet<FlatNode>;
}

export function idleInputs(graph: FlatGraph, build: GraphBuild, used: Used): IdleInputs {
  const isUsed = (value: unknown): boolean => {
    if (!(value instanceof Value) || used.values.has(value)) return true;
    const { source, args } = value as Value;
    // Constants are folded away, and the parts of a vector can be read without it.
    if (source.kind !== 'operation' || source.operation !== 'vec3') return source.kind === 'constant';
    const parts = args.filter((arg) => arg.source.kind !== 'constant');
    return parts.length === 0 || parts.some(isUsed);
  };
  const acting = actingNodes(build);
  const isRead = (wire: FlatWire): boolean =>
    acting.has(wire.node) || build.signalsOn(wire).every(({ value }) => isUsed(value));
  const steersNobody = ({ key, primitive, outputs }: FlatNode): boolean =>
    primitive !== undefined &&
    Object.keys(outputs)[0] === 'force' &&
    Object.keys(outputs).every(
      (output) => outputs[output] !== 'vec3' || !isUsed(build.signalsOn({ node: key, output })[0]?.value),
    );
  const isBypassed = ({ key, outputs }: FlatNode): boolean => {
    const [isMainUsed, ...others] = Object.keys(outputs).map((output) =>
      isUsed(build.signalsOn({ node: key, output })[0]?.value),
    );
    return !isMainUsed && others.includes(true);
  };
  const explained = new Set(build.parts.warnings.flatMap(({ node, when }) => (when ? [] : node)));

  const problems: Problem[] = [];
  const values: IdleValue[] = [];
  const working = new Set(build.roots());
  for (const node of working) {
    const lacks = [...lackingInputs(node, build), ...mutedInputs(node, graph, build)];
    for (const problem of lacks) {
      const key = literalKey(node.key, problem.input!);
      // A value that is typed in does as well as a wire.
      if (!graph.literals.has(key)) problems.push(problem);
      else if (!isBypassed(node)) values.push({ key, spec: node.inputs[problem.input!]!, problem, isLacking: true });
    }
    if (!node.isFixed && lacks.length === 0 && steersNobody(node))
      problems.push(warning('unused', FORCE_UNUSED, { path: node.path }));
    const isJudged = !node.isFixed && !node.isGroupOutput && lacks.length === 0 && !explained.has(node);
    for (const [input, spec] of Object.entries(node.inputs)) {
      const wires = node.wires.get(input) ?? [];
      const read = spec.variant || wires.length === 0 ? wires : wires.filter(isRead);
      for (const wire of read) working.add(graph.nodes.get(wire.node) ?? node);
      if (!isJudged || spec.isForEditor) continue;
      if (wires.length === 0) {
        const key = literalKey(node.key, input);
        if (!used.literals.has(key) && graph.literals.has(key) && !graph.compiledIn.has(key))
          values.push({ key, spec, problem: idleProblem(node, input, true) });
        continue;
      }
      // A reset would also cut the wires that do count.
      if (read.length < wires.length) problems.push(idleProblem(node, input, read.length === 0));
      problems.push(...wires.flatMap((wire) => emptyOutput(wire, graph)));
      if (spec.isReadBeforeBirth && wires.some((wire) => readsTheLiving(wire, build)))
        problems.push(warning('no-effect', BEFORE_BIRTH, { path: node.path, input }));
    }
  }
  return { problems, values, working };
}

function idleProblem({ path, inputs }: FlatNode, input: string, isMendedByReset: boolean): Problem {
  const { whenIdle } = inputs[input]!;
  const message = `This has no effect${whenIdle ? `. ${whenIdle}` : ' as the graph is wired now.'}`;
  return Object.assign(warning('no-effect', message, { path, input }), { isMendedByReset });
}

/** The keys of the nodes that count events or lay down rules just by feeding a species, and of all that they feed. */
function actingNodes(build: GraphBuild): Set<string> {
  const { counters, imposed } = build.parts;
  const acting = new Set([...counters.map(({ node }) => node), ...imposed.keys()].map(({ key }) => key));
  for (const { key, wires } of acting.size > 0 ? build.running() : [])
    if ([...wires.values()].some((each) => each.some(({ node }) => acting.has(node)))) acting.add(key);
  return acting;
}

function lackingInputs(node: FlatNode, build: GraphBuild): Problem[] {
  if (node.isFixed) return [];
  return Object.entries(node.inputs)
    .filter(
      ([input, { isNeeded }]) => isNeeded && (!node.wires.has(input) || build.signalsAt(node, input).length === 0),
    )
    .map(([input, { type }]) =>
      warning('unwired', `The node does nothing until ${WIRE_TYPE_NAMES[type as WireType]} is wired in here.`, {
        path: node.path,
        input,
      }),
    );
}

function mutedInputs(node: FlatNode, graph: FlatGraph, build: GraphBuild): Problem[] {
  const input = node.primitive && Object.keys(node.inputs).find((name) => isNobody(name));
  return input
    ? [warning('no-effect', node.wires.has(input) ? ALL_MUTED : SERVES_MUTED, { path: node.path, input })]
    : [];

  function isNobody(name: string): boolean {
    if (node.inputs[name]!.type !== 'species') return false;
    const named = build.signalsAt(node, name);
    if (named.length > 0) return named.every(({ value }) => value === NO_SPECIES);
    const { deposits, exposed } = build.parts;
    const isOwn = (part: { node: FlatNode }): boolean => part.node === node;
    if (graph.mutedFeeds.length === 0) return false;
    if (deposits.some(isOwn)) return build.speciesAround(node).length === 0;
    return exposed.some(isOwn) && build.speciesServedBy(node).length === 0;
  }
}

/** A wire from an output of a group that nothing inside the group feeds. */
function emptyOutput({ node, output }: FlatWire, graph: FlatGraph): Problem[] {
  const group = graph.nodes.get(node.replace(/#out$/, ''));
  if (!group || group.key === node || graph.nodes.get(node)?.wires.has(output)) return [];
  const message = `Nothing inside this group is wired to its output ${quote(output)}, so the wire from it carries nothing.`;
  return [warning('unwired', message, { path: group.path })];
}

const ALL_MUTED = 'Every species that is wired in here is muted, so this means nobody. Unmute one, or wire in another.';
const SERVES_MUTED =
  'The species that this node serves is muted, so it has no effect. Unmute it, or wire another in here.';
const FORCE_UNUSED = "Its force goes nowhere, so it steers nobody. Wire it into a Species' steering.";
const BEFORE_BIRTH =
  'This is read for an agent that is not yet born, which stands still and has every memory at its start, so the values ' +
  'of the living do not count. Use a number, or wire in what changes for everyone, such as the time or a parameter. ' +
  'For births to living parents, use Offspring.';

function readsTheLiving(wire: FlatWire, build: GraphBuild): boolean {
  let isLiving = false;
  postOrder(
    build.signalsOn(wire).flatMap(({ value }) => (value instanceof Value ? [value as Value] : [])),
    ({ args }) => args,
    ({ source }) => {
      if (source.kind === 'memory') isLiving ||= source.memory.next !== undefined;
      if (source.kind === 'state') isLiving ||= source.field === 'velocity';
    },
  );
  return isLiving;
}
