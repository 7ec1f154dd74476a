import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { EditorStore } from '../../editor/store';
import type { Theme } from '../../viewport/types';
import type { Engine } from './engine';
import './stage.css';

export interface StageProps {
  readonly engine: Engine;
  readonly store: EditorStore;
  readonly theme: Theme;
  /** Whether places can be selected and dragged. */
  readonly editable: boolean;
}

/** The viewport. It fills its parent. */
export function Stage({ engine, theme }: StageProps): JSX.Element {
  const picture = useRef<HTMLDivElement>(null);
  const { viewpoint } = engine;
  const canvas = engine.canvas.value;
  useLayoutEffect(() => void (viewpoint.theme.value = theme), [viewpoint, theme]);
  useLayoutEffect(() => picture.current!.replaceChildren(canvas ?? ''), [canvas]);
  return (
    <div class="stage">
      <div class="stage-picture" ref={picture} />
    </div>
  );
}
