import { useComputed } from '@preact/signals';
import { ChevronRight, Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { NodeDefinition } from '../../sdk/node';
import { categoryColour, categoryOf, categoryTitle, compareCategories, type Theme } from '../appearance';
import type { ClientPoint } from '../canvas/handle';
import { ESSENTIALS } from '../essentials';
import { searchOffers, type Offer } from '../search';
import type { EditorStore } from '../store';
import { useOneTabStop } from './one-tab-stop';

interface PaletteProps {
  readonly store: EditorStore;
  readonly theme: Theme;
  readonly onAdd: (type: string, at?: ClientPoint, preset?: string) => void;
}

const DRAG_THRESHOLD = 5;

function offerOf(definition: NodeDefinition): Offer {
  return { definition, label: definition.title };
}

export function Palette({ store, theme, onAdd }: PaletteProps): JSX.Element | null {
  const [query, setQuery] = useState('');
  const [ghost, setGhost] = useState<ClientPoint & { offer: Offer }>();
  const press = useRef<ClientPoint & { isDrag: boolean }>();
  const list = useRef<HTMLDivElement>(null);
  useOneTabStop(list, 'summary, .palette-item');

  // Only a change to the groups changes the list, so a drag on the canvas does not draw it again.
  const groups = useComputed(() => store.document.value.groups).value;
  const palette = store.palette.value;
  const definitions = useMemo(
    () => store.offered.peek().toSorted((a, b) => (palette ? 0 : a.title.localeCompare(b.title, 'en'))),
    [groups, palette],
  );
  const category = ({ type }: NodeDefinition): string => categoryOf(type, store.library);
  const matches = palette
    ? definitions.map(offerOf)
    : query.trim() === ''
      ? undefined
      : searchOffers(query, definitions);

  const add = ({ definition, preset }: Offer, at?: ClientPoint): void => onAdd(definition.type, at, preset);
  const face = ({ definition, label }: Offer): JSX.Element => (
    <>
      <span class="swatch" style={{ background: categoryColour(category(definition), theme) }} />
      <span class="ellipsis">{label}</span>
    </>
  );
  const item = (offer: Offer): JSX.Element => (
    <button
      key={`${offer.definition.type} ${offer.label}`}
      type="button"
      class="palette-item"
      title={offer.definition.help}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        press.current = { x: event.clientX, y: event.clientY, isDrag: false };
      }}
      onPointerMove={({ clientX: x, clientY: y, pointerId, currentTarget }) => {
        const start = press.current;
        if (!start || !currentTarget.hasPointerCapture(pointerId)) return;
        start.isDrag ||= Math.hypot(x - start.x, y - start.y) > DRAG_THRESHOLD;
        if (start.isDrag) setGhost({ x, y, offer });
      }}
      onPointerUp={({ clientX: x, clientY: y }) => ghost && add(offer, { x, y })}
      onLostPointerCapture={() => setGhost(undefined)}
      onClick={(event) => {
        const endsDrag = event.detail > 0 && press.current?.isDrag;
        if (!endsDrag) add(offer);
      }}
    >
      {face(offer)}
    </button>
  );

  const section = (title: string, members: readonly NodeDefinition[], isOpenAtFirst = false): JSX.Element => (
    <details key={title} open={isOpenAtFirst}>
      <summary>
        <ChevronRight aria-hidden />
        {title}
      </summary>
      {members.map(offerOf).map(item)}
    </details>
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [...list.current!.querySelectorAll<HTMLElement>('summary, details[open] button, :scope > button')];
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  };

  if (palette?.length === 0) return null;
  return (
    <section class={palette ? 'palette small' : 'palette'} aria-label="Palette" onKeyDown={onKeyDown}>
      {palette && <h2>Nodes for this lesson</h2>}
      <label class="typed palette-search" hidden={palette !== undefined}>
        <Search aria-hidden />
        <input
          type="search"
          aria-label="Search the palette"
          placeholder="Search nodes"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && matches?.[0] && add(matches[0])}
        />
      </label>
      <div ref={list} class="palette-list">
        {matches?.length === 0 && <p class="empty">No node matches “{query}”.</p>}
        {matches?.map(item) ?? [
          section(
            'Essentials',
            ESSENTIALS.flatMap((type) => store.library.get(type) ?? []),
            true,
          ),
          ...[...new Set(definitions.map(category))].sort(compareCategories).map((name) =>
            section(
              categoryTitle(name),
              definitions.filter((definition) => category(definition) === name),
            ),
          ),
        ]}
      </div>
      {ghost && (
        <div class="palette-ghost" style={{ left: `${ghost.x}px`, top: `${ghost.y}px` }}>
          {face(ghost.offer)}
        </div>
      )}
    </section>
  );
}
