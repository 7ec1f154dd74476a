import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { settingsOf, type GraphDocument } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import type { ViewProps } from '../../app/feature';

/** Says so while the viewport shows the run that the goals were tried on, and ends that when they are tried on another `document`. */
export function JudgedRun({
  engine,
  document,
}: Pick<ViewProps, 'engine'> & { document: GraphDocument }): JSX.Element | null {
  const judged = engine.judged.value;
  const isRefused = useComputed(() => engine.status.value?.isStale).value;
  useLayoutEffect(() => () => engine.showJudged(undefined), [document]);
  if (!judged || isRefused) return null;
  const leave = (): void => {
    engine.showJudged(undefined);
    engine.restart();
  };
  return (
    <div class="lesson-banner lesson-judged" role="status">
      <p title="It runs on the CPU, with what is not counted put back, and the pointer and keys have no part in it.">
        The judged run, on seed {settingsOf(judged).seed}
      </p>
      <Button label="Leave" class="chip" onClick={leave} />
    </div>
  );
}
