import { signal } from '@preact/signals';
import type { EmbeddedFile } from '../sdk/ports';

export interface PendingTracks {
  readonly file: File;
  /** Set where a node's own field asks for the file, and so no node is added. */
  readonly answer?: (file: EmbeddedFile | undefined) => void;
}

/** The file that the dialog for tracks is about. Any feature may put one here, which opens that dialog. */
export class TracksInbox {
  readonly pending = signal<PendingTracks | undefined>(undefined);
}
