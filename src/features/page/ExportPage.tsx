import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fail, messageOf, NOT_DOWNLOADED } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import { Alert, Button, Switch } from '../../editor/panels/controls';
import { pageWithGraph, SINGLE_FILE } from '../../formats/page';
import { ownPage } from '../../app/own-page';
import { fileNameFor, saveBlob } from '../../app/sharing/files';
import { useShared } from '../../app/sharing/use-shared';
import type { DialogProps } from '../../app/feature';

/** The single file keeps its own text, and the site has it beside index.html. */
async function emptyPage(): Promise<string> {
  if (ownPage) return ownPage;
  const text = await fetch(SINGLE_FILE).then(
    (response) => response.text(),
    () => fail('format', NOT_DOWNLOADED),
  );
  // Some hosts answer for a missing file with another page.
  if (!text.includes('data-build="single-file"'))
    throw new Error(`${SINGLE_FILE} could not be fetched from this site.`);
  return text;
}

export default function ExportPage({ store, onClose }: DialogProps): JSX.Element {
  const [isPlayer, setPlayer] = useState(false);
  const [fault, setFault] = useState<string>();
  const open = store.document.value;
  const { shared, workSwitch } = useShared(open);
  const save = async (): Promise<void> => {
    const text = serialiseDocument(shared());
    const html = pageWithGraph(await emptyPage(), fileNameFor(open.title), text, isPlayer ? 'player' : undefined);
    saveBlob(new Blob([html], { type: 'text/html' }), fileNameFor(open.title, '.html'));
  };

  return (
    <div class="share">
      <p class="muted">
        One file holds this graph and all of Flockwright. It opens from a disk, a USB stick or any web host.
      </p>
      <Switch
        label="Open as a player, with only the viewport and the blackboard’s sliders"
        isOn={isPlayer}
        onChange={setPlayer}
      />
      {workSwitch}
      <Alert text={fault} />
      <div class="dialog-actions">
        <Button
          icon={Download}
          label="Save the page"

          class="button primary"
          onClick={() => void save().then(onClose, (error) => setFault(messageOf(error)))}
        />
      </div>
    </div>
  );
}
