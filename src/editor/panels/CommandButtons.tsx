import type { JSX } from 'preact';
import type { CanvasHandle } from '../canvas/handle';
import { toolsOf } from '../node-tools';
import type { EditorStore } from '../store';
import { Button } from './controls';

/** What features can do with the selected nodes. */
export function CommandButtons({
  store,
  canvas,
}: {
  store: EditorStore;
  canvas: CanvasHandle | undefined;
}): JSX.Element {
  const commands = toolsOf(store).commands.filter(({ applies }) => applies());
  return (
    <div class="presets" hidden={commands.length === 0}>
      {commands.map(({ label, key }) => (
        <Button key={label} label={label} class="chip" title={key} onClick={() => canvas?.runCommand(label)} />
      ))}
    </div>
  );
}
