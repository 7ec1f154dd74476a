import { useSignal, type Signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Layout } from './layout';

/** As in small-screens.css. */
const PHONE = '(width < 620px)';

/** A phone has room for one panel, so the one that was opened last folds the others away. */
export function useOnePanelOnPhones(layout: Layout, sidebar: Signal<boolean>): void {
  const isPhone = useSignal(matchMedia(PHONE).matches);
  useEffect(() => {
    const query = matchMedia(PHONE);
    const follow = (): void => void (isPhone.value = query.matches);
    query.addEventListener('change', follow);
    return () => query.removeEventListener('change', follow);
  }, [isPhone]);

  const { drawer, isOpen } = layout;
  const panels: Signal<boolean | string | undefined>[] = [sidebar, isOpen.blackboard, isOpen.inspector, drawer];
  const open = isPhone.value ? panels.filter((panel) => panel.value) : [];
  const before = useRef<unknown>();
  useLayoutEffect(() => {
    const kept = open.find((panel) => panel !== before.current) ?? open[0];
    before.current = kept;
    for (const panel of open) if (panel !== kept) panel.value = panel === drawer ? undefined : false;
  });
}
