import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { startOf } from '../../document/lesson';
import type { GraphDocument } from '../../document/types';
import { Switch } from '../../editor/panels/controls';

interface Shared {
  /** Throws a `GraphError` if the lesson's starting graph is damaged. */
  readonly shared: () => GraphDocument;
  readonly workSwitch: JSX.Element | false;
}

/** What to pass on of a document. A lesson goes out from its start, lest it give a solution away, unless switched. */
export function useShared(open: GraphDocument): Shared {
  const [hasWork, setHasWork] = useState(false);
  const isWorkedOn = open.lesson !== undefined && open.progress !== undefined;
  return {
    shared: useMemo(() => () => (isWorkedOn && !hasWork ? startOf(open) : open), [open, hasWork]),
    workSwitch: isWorkedOn && (
      <Switch label="Include my answers and my changes to the lesson" isOn={hasWork} onChange={setHasWork} />
    ),
  };
}
