import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { Button } from '../editor/panels/controls';
import { hasPlayedValues, withOwnValues } from '../study/own-values';
import type { ViewProps } from './feature';

/** Says that a sweep's run has taken the place of the user's values, and offers them back. */
export function PlayedValues({
  store,
  engine,
  class: name,
}: Pick<ViewProps, 'store' | 'engine'> & { class: string }): JSX.Element | null {
  const isShown = useComputed(() => hasPlayedValues(store.document.value)).value;
  if (!isShown) return null;
  const goBack = (): void => {
    store.edit(withOwnValues);
    engine.restart();
  };
  return (
    <p class={name}>
      The sweep changed your graph’s values to play a run.{' '}
      <Button label="Back to my values" class="chip" onClick={goBack} />
    </p>
  );
}
