import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { keyAt } from '../../ir/keys';
import type { LayerProps, Feature } from '../../app/feature';
import './walk.css';

const WALKING_KEYS = ['w', 'a', 's', 'd'];
const HELP_KEYS = ['?', 'F1'];

/** Passes the viewport's keys on to the graph, and says which of them walk. */
function KeysLayer({ store, engine }: LayerProps): JSX.Element {
  const hint = useRef<HTMLParagraphElement>(null);
  const { viewpoint } = engine;
  const actions = useComputed(() => {
    const { nodes, groups = {} } = store.meaning.value;
    const all = [{ nodes }, ...Object.values(groups)].flatMap((graph) => Object.values(graph.nodes));
    const offered = all.flatMap(({ type, inputs }) =>
      (store.library.get(type)?.actions ?? []).filter(
        ({ switchedBy }) => !switchedBy || inputs?.[switchedBy] !== false,
      ),
    );
    return [...new Set(offered)];
  });
  // A node that a lesson has the student add is there for the lesson's ends, and its text names any key.
  const taught = (store.palette.value ?? []).flatMap((type) => store.library.get(type)?.actions ?? []);
  const isHinted = actions.value.some((action) => !taught.includes(action));
  const isWalking = viewpoint.mode.value === 'walk';

  useLayoutEffect(() => {
    const stage = hint.current!.parentElement!;
    const keys = engine.service('walk');
    const onKey = (event: KeyboardEvent): void => {
      const key = keyAt(event.code);
      const isDown = event.type === 'keydown';
      const isOnPicture = (event.target as Element).matches('.stage-picture');
      if (isDown && event.key === 'Escape' && isOnPicture && viewpoint.mode.peek() === 'walk') viewpoint.reset();
      if (key === undefined || !isOnPicture || (isDown && (event.ctrlKey || event.metaKey || event.altKey))) return;
      if (key === 'space') event.preventDefault();
      if (event.repeat) return;
      const mayWalk = viewpoint.layout.peek()?.hasPlayer !== false && viewpoint.mode.peek() !== 'walk';
      if (isDown && mayWalk && WALKING_KEYS.includes(key)) viewpoint.choose('walk');
      void keys.set(key, isDown);
      for (const action of actions.peek()) if (isDown && action.key === key) void keys.act(action.name);
    };
    const stop = new AbortController();
    const options = { signal: stop.signal };
    for (const type of ['keydown', 'keyup'] as const) stage.addEventListener(type, onKey, options);
    // Undo, Duplicate, Paste and the panels' keys are all heard further up, and are easily struck beside W, A, S and D.
    const keepFromEditor = (event: Event): void => {
      if (viewpoint.mode.peek() !== 'walk' || !stage.querySelector('.stage-picture:focus')) return;
      if (!(event instanceof KeyboardEvent && HELP_KEYS.includes(event.key))) event.stopPropagation();
    };
    stage.addEventListener('keydown', keepFromEditor, options);
    // These go to the text's selection, and not to what has the focus.
    for (const type of ['cut', 'paste']) window.addEventListener(type, keepFromEditor, { ...options, capture: true });
    stage.addEventListener('focusout', () => void keys.releaseAll(), options);
    return () => stop.abort();
  }, [engine]);
  useEffect(() => {
    if (isWalking) hint.current!.parentElement!.querySelector<HTMLElement>('.stage-picture')!.focus();
  }, [isWalking]);

  return (
    <p ref={hint} class="over-picture walk-hint" hidden={!isWalking && !isHinted}>
      <span class="walk-focus">Click here, then</span>
      <span>
        <kbd>W</kbd>
        <kbd>A</kbd>
        <kbd>S</kbd>
        <kbd>D</kbd> walk
      </span>
      {isWalking && (
        <span>
          <kbd>Shift</kbd> run
        </span>
      )}
      {isWalking && (
        <span>
          <kbd>Esc</kbd> stop
        </span>
      )}
      {actions.value.map(({ key, name }) => (
        <span key={name}>
          <kbd>{key.toUpperCase()}</kbd> {name}
        </span>
      ))}
    </p>
  );
}

export default { Layer: KeysLayer } satisfies Feature;
