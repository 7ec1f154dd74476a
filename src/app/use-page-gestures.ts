import { useEffect, useState } from 'preact/hooks';
import { chooseFile, filesIn } from './sharing/files';
import { FEATURES } from './all-features';
import type { Feature, FeatureProps } from './feature';

const PASTED_LINK = /^(?:https?|file):\/\/\S+?(#graph=.*)$/s;

/** Drops, pasted files and links, and the page's own keys. Returns whether a file hangs over the page. */
export function usePageGestures(editor: FeatureProps): boolean {
  const { workspace } = editor;
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const openFile = (file: File): void => void workspace.open({ kind: 'file', file });
    const takeFiles = (files: readonly File[]): void => {
      // What is dropped on a feature's dialog is offered to that feature first.
      const isOpen = ({ dialogs = {} }: Feature): number => +Object.hasOwn(dialogs, editor.layout.dialog.peek() ?? '');
      const rankOf = (feature: Feature): number => isOpen(feature) * 2 + Number(feature.awaitsFiles?.(editor) ?? false);
      const features = FEATURES.toSorted((a, b) => rankOf(b) - rankOf(a));
      if (files[0] && !features.some((feature) => feature.takeFiles?.(files, editor, () => takeFiles(files))))
        openFile(files[0]);
    };
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      if (event.type === 'drop') void filesIn(event.dataTransfer).then(takeFiles);
    };
    const onPaste = (event: ClipboardEvent): void => {
      if (event.target instanceof Element && event.target.closest('input, textarea')) return;
      if (document.querySelector('dialog[open]')) return;
      const file = event.clipboardData?.files[0];
      const [, fragment] = PASTED_LINK.exec(event.clipboardData?.getData('text/plain').trim() ?? '') ?? [];
      if (fragment) void workspace.open({ kind: 'link', fragment });
      else if (file) takeFiles([file]);
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
      // On a keyboard with another alphabet, the key's place counts.
      const key = (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace('Key', '')).toLowerCase();
      // A box with nothing half-typed in it has no undo of its own.
      const isInSettledBox = event.target instanceof Element && event.target.matches('[data-settled]');
      if (isInSettledBox && (key === 'y' || (key === 'z' && event.shiftKey))) workspace.store.redo();
      else if (event.shiftKey) return;
      else if (isInSettledBox && key === 'z') workspace.store.undo();
      else if (key === 's') workspace.saveFile();
      else if (key === 'o') chooseFile(openFile);
      else return;
      event.preventDefault();
    };

    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) window.addEventListener(type, onDrag, options);
    window.addEventListener('paste', onPaste, options);
    window.addEventListener('keydown', onKeyDown, options);
    return () => stop.abort();
  }, [editor]);
  return isOver;
}
