import type { JSX } from 'preact';
import { Button } from '../editor/panels/controls';

interface Props {
  readonly isReady: boolean;
  readonly isImporting: boolean;
  readonly onImport: () => Promise<void>;
  readonly onCancel: () => void;
}

/** The foot of a dialog that imports a file. */
export function ImportActions({ isReady, isImporting, onImport, onCancel }: Props): JSX.Element {
  return (
    <div class="dialog-actions">
      <Button label="Cancel" data-discards onClick={onCancel} />
      <Button
        label={isImporting ? 'Importing…' : 'Import'}
        class="button primary"
        disabled={!isReady}
        onClick={() => void onImport()}
      />
    </div>
  );
}
