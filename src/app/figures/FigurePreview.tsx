import { Copy, Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../document/problems';
import { Alert, Button } from '../../editor/panels/controls';
import { drawFigure, svgFileOf } from '../../figures/figure';
import type { Figure } from '../../figures/types';
import { fileNameFor, saveBlob } from '../sharing/files';
import { useLoaded } from '../use-loaded';
import { pngOf } from './png';
import './figures.css';

const SVG = 'image/svg+xml';

export default function FigurePreview({ make }: { readonly make: () => Figure | Promise<Figure> }): JSX.Element {
  const [outcome, setOutcome] = useState<{ text: string; isFault?: boolean }>();
  const { value, error } = useLoaded(async () => {
    const figure = await make();
    const picture = drawFigure(figure);
    const svg = new Blob([svgFileOf(picture)], { type: SVG });
    return { title: figure.title, picture, svg, url: URL.createObjectURL(svg) };
  });
  useEffect(() => () => value && URL.revokeObjectURL(value.url), [value]);
  if (!value) return <Alert text={error} />;

  const { title, picture, svg, url } = value;
  const save = async (extension: string, file: Blob | Promise<Blob>): Promise<string> => {
    saveBlob(await file, fileNameFor(title, extension));
    return `Saved as ${fileNameFor(title, extension)}.`;
  };
  // Safari copies only within the click, so the picture is handed over before it is ready.
  const copy = async (kind: string, data: () => Record<string, Blob | Promise<Blob>>): Promise<string> => {
    try {
      await navigator.clipboard.write([new ClipboardItem(data())]);
      return `Copied as ${kind}.`;
    } catch {
      throw new Error('This browser does not let the page copy it. Save it instead.');
    }
  };
  const svgItems = (): Record<string, Blob> => ({
    'text/plain': new Blob([svg], { type: 'text/plain' }),
    ...(ClipboardItem.supports?.(SVG) && { [SVG]: svg }),
  });
  const action = (label: string, icon: typeof Copy, act: () => Promise<string>): JSX.Element => (
    <Button
      {...{ label, icon }}
      onClick={() =>
        void act().then(
          (text) => setOutcome({ text }),
          (fault: unknown) => setOutcome({ text: messageOf(fault), isFault: true }),
        )
      }
    />
  );

  return (
    <div class="figure-preview">
      <img src={url} alt={title} width={picture.width} height={picture.height} />
      <div class="dialog-actions">
        <p class={outcome?.isFault ? 'error' : 'muted'} role="status">
          {outcome?.text}
        </p>
        {action('Copy PNG', Copy, () => copy('PNG', () => ({ 'image/png': pngOf(url, picture) })))}
        {action('Copy SVG', Copy, () => copy('SVG', svgItems))}
        {action('Save PNG', Download, () => save('.png', pngOf(url, picture)))}
        {action('Save SVG', Download, () => save('.svg', svg))}
      </div>
    </div>
  );
}
