import { MapPin, Target } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FeatureProps } from '../../app/feature';
import { Button } from '../../editor/panels/controls';
import { startAgents, tuneToMatch } from './actions';
import './tracks.css';

/** For the selected Tracks node, and the others of its recording. */
export default function TrackTools({ id, ...editor }: FeatureProps & { readonly id: string }): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const perform = (action: typeof tuneToMatch): void => {
    setBusy(true);
    void action(editor, id).finally(() => setBusy(false));
  };
  return (
    <div class="tracks-tools" aria-busy={isBusy}>
      <Button label="Tune to match" icon={Target} class="chip" disabled={isBusy} onClick={() => perform(tuneToMatch)} />
      <Button
        label="Start agents here"
        icon={MapPin}
        class="chip"
        disabled={isBusy}
        onClick={() => perform(startAgents)}
      />
    </div>
  );
}
