import type { JSX } from 'preact';
import { keyOf, literalKey, outputKey } from '../../compiler/expand';
import { GROUP_INPUT, GROUP_OUTPUT, getOwn, type GraphNode } from '../../document/types';
import { referencesOf, resolveReference, type WireSource } from '../../document/wires';
import { labelOf } from '../../editor/appearance';
import { titlesAlong } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import { postOrder } from '../../ir/walk';
import { isGroup, type GroupDefinition, type NodeDefinition } from '../../sdk/node';
import type { Finding, Quantity, WireValue } from '../../simulation/probe/finding';
import { fillFormula, fullText, type FormulaPart } from './wording';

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
  const isGroupNode = outputs.has(literalKey(outputKey(key), output));
  return outputs.get(literalKey(isGroupNode ? outputKey(key) : key, output));
}

interface LineProps {
  readonly finding: Finding;
  readonly path: readonly string[];
  readonly node: GraphNode;
  readonly definition: NodeDefinition;
  /** The outputs to show, if not all. */
  readonly used?: readonly string[];
}

function resultsOf({ finding, path, node, definition, used }: LineProps): [name: string, WireValue][] {
  return (used ?? Object.keys(definition.outputs)).flatMap((name): [string, WireValue][] => {
    const wire = outputAt(finding, path, node, name);
    return wire ? [[name, wire]] : [];
  });
}

/** A node's formula with this agent's numbers in it. */
function partsOf({ finding, path, definition }: LineProps): FormulaPart[] {
  const { velocity: v, position: p, timeStep, mass, maxSpeed, heading } = finding;
  const symbols: Record<string, Quantity> = { v, p, Δt: timeStep, mass, maxSpeed, heading };
  const valueOf = (name: string): WireValue | undefined => {
    if (getOwn(definition.inputs, name)) return finding.inputs.get(literalKey(keyOf(path), name));
    return Object.hasOwn(symbols, name) ? { kind: 'single', value: symbols[name]! } : undefined;
  };
  return fillFormula(definition.formula ?? '', valueOf);
}

function Filled(props: LineProps): JSX.Element {
  const parts = partsOf(props);
  return <>{parts.map((part) => (typeof part === 'string' ? part : <var title={part.name}>{part.text}</var>))}</>;
}

/** The filled formula and what it comes to, by way of a group's `last` step. */
function Line({ last, ...props }: LineProps & { readonly last?: LineProps }): JSX.Element {
  const { formula, outputs } = props.definition;
  const results = resultsOf(props);
  if (Object.keys(outputs).length > 1)
    return (
      <>
        {!props.used && <Filled {...props} />}
        {results.map(([name, wire]) => (
          <span key={name} class="why-result">
            {labelOf(name).toLowerCase()} = <strong>{fullText(wire)}</strong>
          </span>
        ))}
      </>
    );
  return (
    <>
      <Filled {...props} />
      {last && (
        <>
          {formula && ' = '}
          <Filled {...last} />
        </>
      )}
      {results[0] && (formula || last) && ' = '}
      <strong>{results[0] && fullText(results[0][1])}</strong>
    </>
  );
}

function wiresInto(group: GroupDefinition, id: string): WireSource[] {
  return Object.values(getOwn(group.nodes, id)?.inputs ?? {}).flatMap((entry) =>
    referencesOf(entry).map((reference) => resolveReference(group, reference)),
  );
}

/** The nodes of a group, each after those that feed it. */
function inOrder(group: GroupDefinition): string[] {
  const order: string[] = [];
  const sourcesOf = (id: string): string[] => wiresInto(group, id).map(({ node }) => node);
  postOrder(Object.keys(group.nodes), sourcesOf, (id) => order.push(id));
  return order.filter((id) => ![undefined, GROUP_INPUT, GROUP_OUTPUT].includes(getOwn(group.nodes, id)?.type));
}

export function hasWorking(props: LineProps): boolean {
  return resultsOf(props).length > 0;
}

function stepsOf(store: EditorStore, { finding, path, definition: group }: LineProps): LineProps[] {
  if (!isGroup(group)) return [];
  const wires = Object.keys(group.nodes).flatMap((id) => wiresInto(group, id));
  return inOrder(group).flatMap((id) => {
    const node = group.nodes[id]!;
    const definition = store.definitions.value.get(node.type);
    if (!definition) return [];
    const names = Object.keys(definition.outputs);
    const used = names.filter((name) => wires.some((wire) => wire.node === id && (wire.output ?? names[0]) === name));
    const line = { finding, node, definition, used, path: [...path, id] };
    return hasWorking(line) ? [line] : [];
  });
}

/** One node's sum for the asked agent, and for a group the steps inside it. */
export function Working({ store, ...props }: LineProps & { readonly store: EditorStore }): JSX.Element {
  const { definition } = props;
  const steps = stepsOf(store, props);
  // Most rules end by weighing a vector, which their formula gives only in words.
  const hasWords = partsOf(props).some((part) => typeof part === 'string' && /[a-z]/.test(part));
  const last = hasWords && steps.at(-1)?.definition.role === 'product' ? steps.at(-1) : undefined;
  return (
    <>
      <div class="formula">
        <p class="muted">{definition.formula}</p>
        <p>
          <Line {...props} last={last} />
        </p>
      </div>
      <details class="why-steps why-terms" open hidden={props.finding.terms.length === 0}>
        <summary>Term by term</summary>
        <dl>
          {props.finding.terms.map(({ name, value }) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{fullText(value)}</dd>
            </div>
          ))}
        </dl>
      </details>
      <details class="why-steps" open hidden={steps.length === 0}>
        <summary>Step by step</summary>
        <dl>
          {steps.slice(0, MOST_STEPS).map((step) => (
            <div key={step.path.at(-1)}>
              <dt class="ellipsis">{titlesAlong(store, step.path).at(-1)}</dt>
              <dd>
                <Line {...step} />
              </dd>
            </div>
          ))}
        </dl>
        {steps.length > MOST_STEPS && (
          <p class="help">Look inside the node for the other {steps.length - MOST_STEPS}.</p>
        )}
      </details>
    </>
  );
}
