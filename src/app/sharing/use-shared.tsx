import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { startOf, withoutLesson } from '../../document/lesson';
import { orElse } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import type { GraphDocument } from '../../document/types';
import { Switch } from '../../editor/panels/controls';

interface Shared {
  /** Throws a `GraphError` if the lesson's starting graph is damaged. */
  readonly shared: () => GraphDocument;
  readonly workSwitch: JSX.Element | false;
}

function hasChangedGraph(open: GraphDocument): boolean {
  const textOf = (document: GraphDocument): string => serialiseDocument(withoutLesson(document));
  return orElse(
    () => textOf(startOf(open)) !== textOf(open),
    () => false,
  );
}

/** What to pass on of a document. A lesson goes out from its start, lest it give a solution away, unless switched. */
export function useShared(open: GraphDocument): Shared {
  const [hasWork, setHasWork] = useState(false);
  const isWorkedOn = open.lesson !== undefined && open.progress !== undefined;
  const isChanged = useMemo(() => isWorkedOn && hasChangedGraph(open), [open]);
  return {
    shared: useMemo(() => () => (isWorkedOn && !hasWork ? startOf(open) : open), [open, hasWork]),
    workSwitch: isWorkedOn && (
      <>
        <Switch label="Include my answers and my changes to the lesson" isOn={hasWork} onChange={setHasWork} />
        {isChanged && (
          <p class="warning" style={{ visibility: hasWork ? 'hidden' : undefined }}>
            Your changes to the graph are left out, since you made them as a student. To have students start from them,
            choose <strong>Study › Write a lesson</strong>.
          </p>
        )}
      </>
    ),
  };
}
