import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { keyOf } from '../../compiler/expand';
import { formatCount } from '../../document/limits';
import { Button } from '../../editor/panels/controls';
import { titlesAlong } from '../../editor/panels/names';
import type { FeatureProps } from '../../app/feature';
import { Forces } from './Forces';
import { subjectAt } from './lines';
import { Neighbours } from './Neighbours';
import { ProbeState } from './probe-state';
import { Outcome, Steps } from './Working';
import './probe.css';

/** The panel grows to this height in pixels while it is open, or as near as it may. */
const WANTED_HEIGHT = 520;
const LARGEST_SHARE = 0.85;

/** The asked agent's whole working, with room to read it. */
export default function ByHand(editor: FeatureProps): JSX.Element {
  const { store, engine, layout, stateOf } = editor;
  const probe = stateOf(ProbeState);
  useEffect(() => {
    const size = layout.sizes.drawer;
    const before = size.peek();
    const grown = Math.max(before, Math.min(WANTED_HEIGHT / innerHeight, LARGEST_SHARE));
    size.value = grown;
    return () => {
      if (size.peek() === grown) size.value = before;
    };
  }, [layout]);

  const finding = probe.readable.value;
  const species = probe.rules.species.value;
  const path = probe.subject.value;
  const subject = path && keyOf(path) !== keyOf(species?.path ?? []) ? subjectAt(store, path) : undefined;
  const working = finding && subject && { store, probe, finding, subject };
  return (
    <>
      <header>
        <h2 class="ellipsis">{subject ? titlesAlong(store, subject.path).at(-1) : 'By hand'}</h2>
        {subject && <Button label="All forces" class="chip" onClick={() => store.reveal([])} />}
        <span class="muted ellipsis">
          {finding && `${species?.title} #${engine.picked.value?.id}, at step ${formatCount(finding.steps)}`}
        </span>
        {finding && engine.status.value?.playing && (
          <Button label="Hold still" class="chip" onClick={() => engine.pause()} />
        )}
      </header>
      {finding ? (
        <div class="why by-hand" tabIndex={0} role="group" aria-label="The working">
          {working ? (
            <Outcome {...working} />
          ) : (
            <Forces {...{ probe, finding }} onReveal={(rule) => store.reveal(rule)} />
          )}
          <Neighbours {...editor} finding={finding} />
          {working && <Steps {...working} />}
        </div>
      ) : (
        <p class="empty">{probe.fault.value ?? 'Click an agent in the viewport to see its working.'}</p>
      )}
    </>
  );
}
