import { ImageDown } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../editor/panels/controls';
import { IconButton } from '../../editor/panels/IconButton';
import type { Figure } from '../../figures/types';
import { Dialog } from '../dialogs/Dialog';
import { Lazy } from '../Lazy';

interface FigureButtonProps {
  /** What it is a figure of. */
  readonly name: string;
  /** Called as the dialog opens, so the figure holds still while the run goes on. */
  readonly make: () => Figure | Promise<Figure>;
  /** With a label it is a button of this class, and otherwise only an icon. */
  readonly label?: string;
  readonly class?: string;
}

const load = (): Promise<typeof import('./FigurePreview')> => import('./FigurePreview');

/** Shows a chart as it would be printed, to be saved or copied. */
export function FigureButton({ name, make, label, class: look }: FigureButtonProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const open = (): void => setOpen(true);
  const hint = `Figure of ${name}`;
  return (
    <>
      {label ? (
        <Button icon={ImageDown} label={label} class={look} title="Save or copy as PNG or SVG" onClick={open} />
      ) : (
        <IconButton icon={ImageDown} label={hint} class={look} onClick={open} />
      )}
      {isOpen && (
        <Dialog title="Save or copy the figure" onClose={() => setOpen(false)}>
          <Lazy load={load} props={{ make }} />
        </Dialog>
      )}
    </>
  );
}
