import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { keyOf } from '../../compiler/expand';
import { formatCount } from '../../document/limits';
import { getOwn, type Graph, type GraphNode } from '../../document/types';
import type { Readouts } from '../../editor/canvas/handle';
import type { EditorStore } from '../../editor/store';
import { isGroup, type NodeDefinition } from '../../sdk/node';
import type { FeatureProps } from '../../app/feature';
import { askingOf, type Asking } from './asking';
import { Forces, RuleSwitches } from './Forces';
import { wireText } from './wording';
import { hasWorking, outputAt, Working } from './Working';
import './probe.css';

function readoutsOf(asking: Asking, store: EditorStore): Readouts {
  const finding = asking.readable.value;
  const { trail, graph } = store.open.value;
  const colours = new Map(asking.rules.all.value.map(({ path, colour }) => [keyOf(path), colour]));
  return {
    colourOf: (id) => colours.get(keyOf([...trail, id])),
    textOf(id, output) {
      const node = getOwn(graph.nodes, id);
      const wire = finding && node && outputAt(finding, [...trail, id], node, output);
      return wire && wireText(wire);
    },
  };
}

function nodeAt(store: EditorStore, path: readonly string[]): GraphNode | undefined {
  let [graph, node]: [Graph | undefined, GraphNode | undefined] = [store.document.value, undefined];
  for (const id of path) {
    node = getOwn(graph?.nodes, id);
    const definition: NodeDefinition | undefined = node && store.definitions.value.get(node.type);
    graph = definition && isGroup(definition) ? definition : undefined;
  }
  return node;
}

/** The inspector's part: the asked agent's forces, or the selected node's formula with its numbers. */
export default function Why({ engine, store, canvas }: FeatureProps): JSX.Element | null {
  const asking = askingOf(engine, store);
  useEffect(() => {
    const stop = effect(() => canvas.value?.showReadouts(readoutsOf(asking, store)));
    return () => {
      stop();
      canvas.peek()?.showReadouts(undefined);
    };
  }, [asking, store, canvas]);

  const finding = asking.readable.value;
  const path = asking.subject.value;
  const species = asking.rules.species.value;
  if (!finding)
    return (
      <p class="empty" hidden={!asking.fault.value}>
        {asking.fault.value}
      </p>
    );
  if (!path || keyOf(path) === keyOf(species?.path ?? [])) {
    return (
      <section class={`why ${path ? 'under-header' : ''}`} aria-label="Why it turns">
        <Forces asking={asking} finding={finding} onReveal={(rule) => store.reveal(rule)} />
      </section>
    );
  }
  const node = nodeAt(store, path);
  const definition = node && store.definitions.value.get(node.type);
  const line = definition && { finding, path, node, definition };
  const rule = asking.rules.all.value.find((each) => keyOf(each.path) === keyOf(path));
  if (!line || !(rule || hasWorking(line))) return null;
  return (
    <section class="why under-header" aria-label="Working">
      <header class="why-header">
        {rule && <span class="rule-line" style={{ color: rule.colour }} />}
        <span class="muted ellipsis">
          For {species?.title} #{engine.picked.value?.id}, at step {formatCount(finding.steps)}
        </span>
        {rule && <RuleSwitches rule={rule} rules={asking.rules} />}
        <button type="button" class="chip" onClick={() => store.reveal([])}>
          All forces
        </button>
      </header>
      <Working store={store} {...line} />
    </section>
  );
}
