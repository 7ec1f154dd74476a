import type { JSX } from 'preact';
import { keyOf, literalKey } from '../../../compiler/expand';
import { GROUP_INPUT, GROUP_OUTPUT, own, type GraphNode } from '../../../document/types';
import { referencesOf, resolveReference } from '../../../document/wires';
import { titleOf } from '../../../editor/panels/names';
import type { EditorStore } from '../../../editor/store';
import { postOrder } from '../../../ir/walk';
import { isGroup, type GroupDefinition, type NodeDefinition } from '../../../sdk/node';
import type { Finding, Quantity, WireValue } from '../../../simulation/probe/finding';
import { fillFormula, wireText } from './wording';

const MOST_STEPS = 24;

/** What an output of the node at a path carries. */
export function outputAt(
  { outputs }: Finding,
  path: readonly string[],
  node: GraphNode,
  output: string,
): WireValue | undefined {
  if (node.type === GROUP_INPUT) return outputs.get(literalKey(keyOf(path.slice(0, -1)), output));
  const key = keyOf(path);
  const isGroupNode = outputs.has(literalKey(`${key}#out`, output));
  return outputs.get(literalKey(isGroupNode ? `${key}#out` : key, output));
}

interface LineProps {
  readonly finding: Finding;
  readonly path: readonly string[];
  readonly node: GraphNode;
  readonly definition: NodeDefinition;
}

function resultsOf({ finding, path, node, definition }: LineProps): [name: string, WireValue][] {
  return Object.keys(definition.outputs).flatMap((name): [string, WireValue][] => {
    const wire = outputAt(finding, path, node, name);
    return wire ? [[name, wire]] : [];
  });
}

/** A node's formula with this agent's numbers in it, and what that comes to. */
function Line(props: LineProps): JSX.Element {
  const { finding, path, definition } = props;
  const { velocity: v, position: p, timeStep, mass, maxSpeed, heading } = finding;
  const symbols: Record<string, Quantity> = { v, p, Δt: timeStep, mass, maxSpeed, heading };
  const valueOf = (name: string): WireValue | undefined => {
    if (own(definition.inputs, name)) return finding.inputs.get(literalKey(keyOf(path), name));
    return Object.hasOwn(symbols, name) ? { kind: 'single', value: symbols[name]! } : undefined;
  };
  const results = resultsOf(props);
  const parts = fillFormula(definition.formula ?? '', valueOf);
  return (
    <>
      {parts.map((part) => (typeof part === 'string' ? part : <var title={part.name}>{part.text}</var>))}
      {results.map(([name, wire], index) => (
        <span key={name}>
          {results.length > 1 ? `${index > 0 || definition.formula ? '; ' : ''}${name}: ` : definition.formula && ' = '}
          <strong>{wireText(wire)}</strong>
        </span>
      ))}
    </>
  );
}

/** The nodes of a group, each after those that feed it. */
function inOrder(group: GroupDefinition): string[] {
  const order: string[] = [];
  const sourcesOf = (id: string): string[] =>
    Object.values(own(group.nodes, id)?.inputs ?? {}).flatMap((entry) =>
      referencesOf(entry).map((reference) => resolveReference(group, reference).node),
    );
  postOrder(Object.keys(group.nodes), sourcesOf, (id) => order.push(id));
  return order.filter((id) => ![undefined, GROUP_INPUT, GROUP_OUTPUT].includes(own(group.nodes, id)?.type));
}

export function hasWorking(props: LineProps): boolean {
  return resultsOf(props).length > 0;
}

/** One node's sum for the asked agent, and for a group the steps inside it. */
export function Working({ store, ...props }: LineProps & { readonly store: EditorStore }): JSX.Element {
  const { finding, path, definition } = props;
  const steps = (isGroup(definition) ? inOrder(definition) : []).flatMap((id) => {
    const node = (definition as GroupDefinition).nodes[id]!;
    const inner = store.definitions.value.get(node.type);
    const line = inner && { finding, node, definition: inner, path: [...path, id] };
    return line && hasWorking(line) ? [line] : [];
  });
  return (
    <>
      <div class="formula">
        <p class="muted">{definition.formula}</p>
        <p>
          <Line {...props} />
        </p>
      </div>
      <details class="why-steps" hidden={steps.length === 0}>
        <summary>Step by step</summary>
        <dl>
          {steps.slice(0, MOST_STEPS).map((step) => (
            <div key={step.path.at(-1)}>
              <dt class="ellipsis">{titleOf(store, step.node)}</dt>
              <dd>
                <Line {...step} />
              </dd>
            </div>
          ))}
        </dl>
        <p class="help" hidden={steps.length <= MOST_STEPS}>
          Look inside the node for the other {steps.length - MOST_STEPS}.
        </p>
      </details>
    </>
  );
}
