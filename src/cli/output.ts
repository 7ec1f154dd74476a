import { Draft } from './draft';
import { noteOutput, writesFiles } from './file-guard';
import { isStandardOutput } from './paths';
import { isOutputClosed } from './terminal';

export { isStream } from './paths';

export type WriteOutput = (piece: string | Uint8Array) => Promise<void>;

/** The drafts that were begun inside the output that is being written. */
let inner: Draft[] | undefined;

/** Once nobody reads standard output the command ends, unless it has files to finish. */
export function printResult(piece: string | Uint8Array): void {
  if (!isOutputClosed()) process.stdout.write(piece);
  else if (!writesFiles()) process.exit();
}

/**
 * Streams to a file, or to standard output. A failed or interrupted run leaves the file as it was. Files that `produce`
 * writes in turn take their places together with this one, so that a heightmap is never left beside another's scale.
 */
export async function writeOutput(
  file: string | undefined,
  produce: (write: WriteOutput) => Promise<void>,
): Promise<void> {
  if (file === undefined || isStandardOutput(file)) return produce(async (piece) => printResult(piece));
  noteOutput(file);
  const isOutermost = inner === undefined;
  const drafts = (inner ??= []);
  const draft = new Draft(file);
  drafts.push(draft);
  try {
    draft.open();
    await produce(async (piece) => draft.write(piece));
    draft.close();
    if (isOutermost) for (const each of drafts) each.takePlace();
  } finally {
    if (isOutermost) {
      inner = undefined;
      for (const each of drafts) each.dispose();
    }
  }
}

/** The same for a text that is ready. */
export function replaceFile(file: string, text: string): void {
  noteOutput(file);
  const draft = new Draft(file);
  try {
    draft.open();
    draft.write(text);
    draft.close();
    draft.takePlace();
  } finally {
    draft.dispose();
  }
}
