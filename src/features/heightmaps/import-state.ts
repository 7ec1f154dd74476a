import { signal } from '@preact/signals';
import type { EmbeddedFile } from '../../sdk/ports';

export interface PendingImport {
  readonly file: File;
  /** Those that came with it, such as its scale file. */
  readonly others?: readonly File[];
  /** Set where a node's own field asks for the file, and so no node is added. */
  readonly answer?: (file: EmbeddedFile | undefined) => void;
}

export class ImportState {
  /** The heightmap that the import dialog is about. */
  readonly pending = signal<PendingImport | undefined>(undefined);
}
