import {
  BrickWall,
  Building2,
  Check,
  Circle,
  Droplet,
  Mountain,
  Pencil,
  Pentagon,
  Route,
  Spline,
  Trees,
  Waves,
  X,
  type LucideIcon,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { getOwn } from '../../../document/types';
import { IconButton } from '../../../editor/panels/IconButton';
import type { EditorStore } from '../../../editor/store';
import { useMenu } from '../../use-menu';
import type { Handles } from '../handles';
import { kindsAmong, type Kind } from './kinds';
import type { Sketch } from './sketch';
import './drawing.css';

interface DrawBarProps {
  readonly store: EditorStore;
  readonly sketch: Sketch;
  readonly handles: Handles;
  /** Gives the keys back to the picture. */
  readonly onDone: () => void;
}

// prettier-ignore
const ICONS: Readonly<Record<string, LucideIcon>> = {
  mountain: Mountain, lake: Droplet, river: Waves, road: Route, forest: Trees, city: Building2, wall: BrickWall,
};
const SHAPES: Readonly<Record<Kind['shape'], { icon: LucideIcon; toStart: string; toFinish: string }>> = {
  area: {
    icon: Pentagon,
    toStart: 'Click its corners, or drag round it.',
    toFinish: 'Click the first point to close it.',
  },
  line: { icon: Spline, toStart: 'Click its points, or drag along it.', toFinish: 'Double-click or Enter ends it.' },
  disc: { icon: Circle, toStart: 'Drag out from its centre.', toFinish: 'Let go to place it.' },
};
const MOVES: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };
const REMARK_MS = 6000;

function KindIcon({ kind }: { kind: Kind }): JSX.Element {
  const Icon = getOwn(ICONS, kind.definition.type) ?? SHAPES[kind.shape].icon;
  return <Icon aria-hidden />;
}

interface KindMenuProps {
  readonly kinds: readonly Kind[];
  readonly onMove: (step: number) => void;
  readonly onChoose: (kind?: Kind) => void;
}

function KindMenu({ kinds, onMove, onChoose }: KindMenuProps): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (event.key === 'Escape') onChoose();
    if (!move) return;
    event.preventDefault();
    onMove(move);
  };
  const groups = [
    { title: 'Terrain', members: kinds.filter(({ isFeature }) => isFeature) },
    { title: 'On the ground', members: kinds.filter(({ isFeature }) => !isFeature) },
  ].filter(({ members }) => members.length > 0);
  return (
    <div class="over-picture draw-menu" role="menu" aria-label="What to draw" onKeyDown={onKeyDown}>
      {groups.map(({ title, members }) => (
        <div key={title} role="group" aria-label={title}>
          <span aria-hidden>{title}</span>
          {members.map((kind) => (
            <button
              key={kind.definition.type}
              type="button"
              role="menuitem"
              class="command"
              title={kind.definition.help}
              onClick={() => onChoose(kind)}
            >
              <KindIcon kind={kind} />
              {kind.definition.title}
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}

function hintFor(sketch: Sketch, handles: Handles): string {
  const kind = sketch.kind.value;
  if (kind?.mayClose && sketch.points.value.length > 2) return `${SHAPES.line.toFinish} Its first point closes it.`;
  if (kind) return SHAPES[kind.shape][sketch.canFinish ? 'toFinish' : 'toStart'];
  return sketch.remark.value || (handles.active.value ? 'Delete or a double-click removes this point.' : '');
}

/** Chooses what to draw on the ground, and says what to do next. */
export function DrawBar({ store, sketch, handles, onDone }: DrawBarProps): JSX.Element | null {
  const { root, isOpen, setOpen, focusNext } = useMenu();
  const kind = sketch.kind.value;
  const remark = sketch.remark.value;
  const kinds = kindsAmong(store.offered.value);
  useLayoutEffect(() => {
    const timer = setTimeout(() => (sketch.remark.value = ''), REMARK_MS);
    return () => clearTimeout(timer);
  }, [sketch, remark]);
  if (kinds.length === 0) return null;

  const then = (act: () => void) => (): void => {
    act();
    setOpen(false);
    onDone();
  };
  const hint = hintFor(sketch, handles);
  return (
    <div class="draw-bar" ref={root}>
      <div class={`over-picture draw-tools ${kind ? 'drawing' : ''}`} role="group" aria-label="Drawing">
        <button
          type="button"
          class="command"
          title="Draw on the ground"
          aria-haspopup="menu"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {kind ? <KindIcon kind={kind} /> : <Pencil aria-hidden />}
          {kind?.definition.title ?? 'Draw'}
        </button>
        {kind && kind.shape !== 'disc' && (
          <IconButton
            icon={Check}
            label="Finish drawing"
            disabled={!sketch.canFinish}
            onClick={then(() => sketch.finish())}
          />
        )}
        {kind && <IconButton icon={X} label="Cancel drawing" onClick={then(() => sketch.begin())} />}
      </div>
      {isOpen && (
        <KindMenu kinds={kinds} onMove={focusNext} onChoose={(chosen) => then(() => sketch.begin(chosen))()} />
      )}
      <p class="over-picture draw-hint" aria-live="polite" hidden={isOpen || !hint}>
        {hint}
      </p>
    </div>
  );
}
