import { useComputed, type ReadonlySignal } from '@preact/signals';
import { SquareArrowOutUpRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { describeProblem, errorsIn } from '../document/problems';
import type { Theme } from '../editor/appearance';
import { Alert } from '../editor/panels/controls';
import { Blackboard, parametersOf } from '../editor/panels/Blackboard';
import type { ViewProps } from './feature';
import { FIRST_EXAMPLE } from './sharing/examples';
import { displayTitle } from './sharing/files';
import { movedSliders, SLIDERS } from './sharing/sliders';
import { graphOfPage, sourceInAddress } from './sharing/source';
import { Stage } from './stage/Stage';
import { StartNotice } from './StartNotice';
import { Transport } from './Transport';

interface PlayerProps extends ViewProps {
  readonly theme: ReadonlySignal<Theme>;
  /** Why the graph in the address could not be read. */
  readonly fault: string | undefined;
}

/** The viewport and the blackboard's sliders, for a link or an iframe. It stores no graph. */
export function Player({ theme, fault, ...props }: PlayerProps): JSX.Element {
  const { store, engine } = props;
  const document = store.document.value;
  const error = useComputed(() => {
    const status = engine.status.value;
    const [first] = errorsIn([...store.analysis.value.problems, ...(status?.problems ?? [])]);
    return first && (status?.isStale || status?.isHeld) ? describeProblem(first) : undefined;
  });
  const page = useMemo(graphOfPage, []);
  const editor = new URL(location.href);
  if (page?.view === 'player') editor.searchParams.set('view', 'editor');
  else editor.searchParams.delete('view');
  const given = useRef(document).current;
  const sliders = movedSliders(given, document, store.library);
  if (sliders) editor.searchParams.set(SLIDERS, sliders);
  // With no graph named, the editor would open the newest work.
  if (!page && !sourceInAddress(editor)) editor.searchParams.set('example', FIRST_EXAMPLE);

  return (
    <main class="player">
      <section class="view" aria-label="Viewport">
        <Stage {...props} theme={theme.value} editable={false} />
        {!fault && <StartNotice {...props} />}
      </section>
      <Alert class="notice player-fault" text={fault ?? error.value} />
      <div class="player-card">
        {parametersOf(store).length > 0 && <Blackboard store={store} />}
        <div class="player-bar">
          <Transport {...props} />
          <h1 class="ellipsis" title={document.description}>
            {displayTitle(document)}
          </h1>
          <a
            class="icon-button"
            href={editor.href}
            target="_blank"
            aria-label="Open in the editor"
            title="Open in the editor"
          >
            <SquareArrowOutUpRight aria-hidden />
          </a>
        </div>
      </div>
    </main>
  );
}
