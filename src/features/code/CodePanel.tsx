import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { compile } from '../../compiler/compile';
import { expand } from '../../compiler/expand';
import { orElse } from '../../document/problems';
import { Select, type Options } from '../../editor/panels/controls';
import { countOf, startsWith, titlesAlong } from '../../editor/panels/names';
import { revealNode } from '../../app/reveal';
import type { FeatureProps } from '../../app/feature';
import { listingsOf, type CodeLine, type Listing } from './listings';
import './code.css';

const TOKENS =
  /(\/\/.*|^#.*)|\b(if|else|for|break|return|uniform|layout|out|struct|const|precision|highp|void|u?int|float|bool|[iub]?vec[234]|i?sampler\w+)\b|\b(0x[\da-f]+u?|\d[\d.]*(?:e[+-]?\d+)?u?)/;
const TOKEN_CLASSES = [undefined, 'comment', 'keyword', 'literal'];

/** Splitting by a pattern with three groups gives plain text and then each group, over and over. */
function Highlighted({ text }: { text: string }): JSX.Element {
  const parts = text.split(TOKENS);
  return (
    <>
      {parts.map((part, index) =>
        part && index % 4 > 0 ? <span class={TOKEN_CLASSES[index % 4]}>{part}</span> : part,
      )}
    </>
  );
}

export default function CodePanel(editor: FeatureProps): JSX.Element {
  const { store } = editor;
  const flat = useComputed(() =>
    orElse(
      () => expand(store.meaning.value, store.library),
      () => undefined,
    ),
  );
  const structure = useComputed(() => flat.value?.structure).value;
  const listings = useMemo(() => {
    const graph = flat.peek();
    const plan = graph && compile(graph).compiled?.plan;
    return plan && listingsOf(plan);
  }, [structure]);
  if (!listings) return <p class="empty">There is no code until the graph’s errors are mended.</p>;
  if (listings.length === 0) return <p class="empty">Add a Species node to see the code that moves its agents.</p>;
  return <Listings {...{ editor, listings }} />;
}

function Listings({ editor, listings }: { editor: FeatureProps; listings: readonly Listing[] }): JSX.Element {
  const { store } = editor;
  const [chosen, setChosen] = useState(0);
  const code = useRef<HTMLPreElement>(null);
  const selection = store.selection.value;
  const trail = store.trail.value;
  const isMarked = ({ path }: CodeLine): boolean =>
    path !== undefined && startsWith(path, trail) && selection.has(path[trail.length]!);
  const shown = Math.min(chosen, listings.length - 1);
  const { lines } = listings[shown]!;
  const passes: Options = listings.map(({ species, purpose }, index) => [
    String(index),
    `Pass ${index + 1} of ${listings.length}: ${titlesAlong(store, species).at(-1)}, ${purpose}`,
  ]);

  useEffect(() => {
    const holder = listings.findIndex((listing) => listing.lines.some(isMarked));
    if (holder >= 0 && !lines.some(isMarked)) setChosen(holder);
  }, [selection, listings]);
  useEffect(() => {
    const box = code.current!;
    const first = box.querySelector<HTMLElement>('mark') ?? box.querySelector<HTMLElement>('.main');
    if (first) box.scrollTop = first.offsetTop - (first.matches('mark') ? box.clientHeight / 4 : 0);
  }, [selection, lines]);

  const rows = useMemo(
    () =>
      lines.map((line, index) => {
        const Tag = isMarked(line) ? 'mark' : 'span';
        const { text, path } = line;
        return (
          <Tag
            key={index}
            class={text.startsWith('void main') ? 'line main' : 'line'}
            onDblClick={path && (() => revealNode(editor, path.slice(0, trail.length + 1)))}
          >
            <Highlighted text={text} />
            {'\n'}
          </Tag>
        );
      }),
    [lines, selection, trail],
  );

  return (
    <>
      <header>
        <h2>Code</h2>
        <Select label="Pass" options={passes} value={String(shown)} onChange={(index) => setChosen(Number(index))} />
        <span class="muted ellipsis">
          {selection.size > 0
            ? `${countOf(lines.filter(isMarked).length, 'line')} from the selection`
            : 'Select a node to mark its lines'}
        </span>
      </header>
      <pre ref={code} class="code" tabIndex={0} role="group" aria-label="GLSL">
        <code>{rows}</code>
      </pre>
    </>
  );
}
