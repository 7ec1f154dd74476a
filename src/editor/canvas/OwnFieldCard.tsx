import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { getOwn } from '../../document/types';
import { ownFieldFor } from '../node-tools';
import { Floating } from './Floating';
import type { OwnFieldPopup } from './popups';
import { cardBeside } from './typing';
import type { GraphView } from './view';

interface OwnFieldCardProps {
  readonly view: GraphView;
  readonly popup: OwnFieldPopup;
  readonly close: () => void;
}

/** Floats beside its node, so that the node can be seen to change. It closes when the user turns to something else. */
export function OwnFieldCard({ view, popup: { id, input }, close }: OwnFieldCardProps): JSX.Element | null {
  const card = useRef<HTMLDivElement>(null);
  const typed = useRef('');
  useLayoutEffect(() => {
    // The field may still be loading, and keys that are typed meanwhile must not act on the canvas.
    if (!card.current?.contains(document.activeElement)) card.current?.focus({ preventScroll: true });
    const life = new AbortController();
    const leave = ({ target }: Event): void => {
      if (!card.current?.contains(target as Node)) close();
    };
    for (const name of ['pointerdown', 'focusin']) window.addEventListener(name, leave, { signal: life.signal });
    return () => life.abort();
  }, []);
  // The camera may move while it is open, to show a node that the field has added.
  const [, setPaints] = useState(0);
  useLayoutEffect(() => view.paints.subscribe(setPaints), [view]);
  const node = view.scene.value.nodes.get(id);
  const Field = ownFieldFor(view.store, getOwn(node?.definition?.inputs, input));
  if (!node || !Field) return null;
  const { at, width } = cardBeside(view, node);
  return (
    <Floating at={at}>
      <div
        ref={card}
        class="own-field-card"
        style={{ width }}
        role="dialog"
        aria-label={node.caption}
        tabIndex={-1}
        onKeyDown={({ key, target, ctrlKey, metaKey }) => {
          if (key === 'Escape') close();
          else if (target === card.current && key.length === 1 && !ctrlKey && !metaKey) typed.current += key;
        }}
      >
        <Field
          store={view.store}
          id={id}
          node={node.data}
          input={input}
          problems={node.problems}
          onClose={close}
          typedAhead={() => typed.current}
        />
      </div>
    </Floating>
  );
}
