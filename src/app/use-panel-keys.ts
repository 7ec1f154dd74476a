import { useEffect } from 'preact/hooks';
import type { Layout } from './layout';

export const PANEL_KEYS = {
  sidebar: 'Shift+P',
  blackboard: 'Shift+B',
  inspector: 'Shift+I',
  drawer: 'Shift+J',
} as const;

const TAKES_LETTERS = 'input:not([type=range], [type=checkbox]), textarea, select, [role=menu], [role=listbox]';

/** The keys that fold and unfold the panels. */
export function usePanelKeys(layout: Layout): void {
  useEffect(() => {
    const flip = (name: keyof Layout['isOpen']): void => {
      layout.isOpen[name].value = !layout.isOpen[name].value;
    };
    const actions = new Map<string, () => void>([
      [PANEL_KEYS.sidebar, () => flip(document.querySelector('.lesson') ? 'lesson' : 'palette')],
      [PANEL_KEYS.blackboard, () => flip('blackboard')],
      [PANEL_KEYS.inspector, () => flip('inspector')],
      [PANEL_KEYS.drawer, () => layout.toggleDrawer()],
    ]);
    const onKeyDown = (event: KeyboardEvent): void => {
      const { key, code, shiftKey, ctrlKey, metaKey, altKey, target } = event;
      if (!shiftKey || ctrlKey || metaKey || altKey || event.defaultPrevented || layout.dialog.peek()) return;
      if (target instanceof Element && target.closest(TAKES_LETTERS)) return;
      // On a keyboard with another alphabet, the key's place counts.
      actions.get(`Shift+${/^[ -~]$/.test(key) ? key.toUpperCase() : code.replace('Key', '')}`)?.();
    };
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [layout]);
}
