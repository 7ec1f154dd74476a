import { effect, signal } from '@preact/signals';
import { readProgress } from '../../document/lesson';
import { sameMeaning } from '../../document/meaning';
import { isRecord, type GraphDocument } from '../../document/types';
import type { ViewProps } from '../../app/feature';

interface Solution {
  readonly document: GraphDocument;
  /** Left out for work that was done here. */
  readonly file?: string;
}

/** The latest solution to the open lesson. It outlasts going back to writing, and is never part of the lesson's file. */
export class OwnSolution {
  readonly latest = signal<Solution | undefined>(undefined);

  constructor({ store }: ViewProps) {
    let load = store.loads.peek();
    effect(() => {
      const document = store.document.value;
      if (load !== store.loads.value) this.latest.value = undefined;
      load = store.loads.value;
      if (document.progress === undefined) return;
      const { start } = readProgress(document);
      const isUntouched =
        isRecord(start) && isRecord(start.nodes) && sameMeaning(start as unknown as GraphDocument, document);
      if (!isUntouched) this.latest.value = { document };
    });
  }
}
