import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { keyOf } from '../../compiler/expand';
import { formatCount } from '../../document/limits';
import { getOwn } from '../../document/types';
import type { Readouts } from '../../editor/canvas/handle';
import { Button } from '../../editor/panels/controls';
import type { EditorStore } from '../../editor/store';
import type { FeatureProps } from '../../app/feature';
import { ProbeState } from './probe-state';
import { Forces, MuteAndSolo } from './Forces';
import { wireText } from './wording';
import { outputAt, subjectAt } from './lines';
import { Outcome, Steps } from './Working';
import './probe.css';

function readoutsOf(probe: ProbeState, store: EditorStore): Readouts {
  const finding = probe.readable.value;
  const { trail, graph } = store.open.value;
  const colours = new Map(probe.rules.all.value.map(({ path, colour }) => [keyOf(path), colour]));
  return {
    colourOf: (id) => colours.get(keyOf([...trail, id])),
    textOf(id, output) {
      const node = getOwn(graph.nodes, id);
      const wire = finding && node && outputAt(finding, [...trail, id], node, output);
      return wire && wireText(wire);
    },
  };
}

/** The inspector's part: the asked agent's forces, or the selected node's formula with its numbers. */
export default function Why({ engine, store, canvas, layout, stateOf }: FeatureProps): JSX.Element | null {
  const probe = stateOf(ProbeState);
  useEffect(() => {
    const stop = effect(() => canvas.value?.showReadouts(readoutsOf(probe, store)));
    return () => {
      stop();
      canvas.peek()?.showReadouts(undefined);
    };
  }, [probe, store, canvas]);

  const finding = probe.readable.value;
  const path = probe.subject.value;
  const species = probe.rules.species.value;
  if (!finding)
    return (
      <p class="empty" hidden={!probe.fault.value}>
        {probe.fault.value}
      </p>
    );
  const byHand = (
    <Button
      label="By hand"
      class="chip"
      aria-pressed={layout.drawer.value === 'by-hand'}
      title="List every neighbour and its term, with room to read the working"
      onClick={() => layout.toggleDrawer('by-hand')}
    />
  );
  if (!path || keyOf(path) === keyOf(species?.path ?? [])) {
    return (
      <section class={`why ${path ? 'under-header' : ''}`} aria-label="Why it turns">
        <Forces probe={probe} finding={finding} onReveal={(rule) => store.reveal(rule)}>
          {byHand}
        </Forces>
      </section>
    );
  }
  const subject = subjectAt(store, path);
  const hasWorking = Object.keys(subject?.definition.outputs ?? {}).some((output) =>
    outputAt(finding, path, subject!.node, output),
  );
  const rule = probe.rules.all.value.find((each) => keyOf(each.path) === keyOf(path));
  if (!subject || !(rule || hasWorking)) return null;
  return (
    <section class="why under-header" aria-label="Working">
      <header class="why-header">
        {rule && <span class="rule-line" style={{ color: rule.colour }} />}
        <span class="muted ellipsis">
          #{engine.picked.value?.id}, step {formatCount(finding.steps)}
        </span>
        {rule && <MuteAndSolo rule={rule} rules={probe.rules} />}
        <Button label="All forces" class="chip" onClick={() => store.reveal([])} />
        {byHand}
      </header>
      <Outcome {...{ store, probe, finding, subject }} />
      <Steps {...{ store, probe, finding, subject }} />
    </section>
  );
}
