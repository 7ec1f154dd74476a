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
import { getOwn, type Pair } from '../../../document/types';
import { IconButton } from '../../../editor/panels/IconButton';
import type { EditorStore } from '../../../editor/store';
import { gapBetween } from '../../../geometry/segments';
import { useMenu } from '../../use-menu';
import type { EditTools } from '../edit-tools';
import { BEYOND } from '../world-edge';
import { drawablesAmong, type Drawable } from './drawables';
import './drawing.css';

interface DrawBarProps {
  readonly store: EditorStore;
  readonly tools: EditTools;
  /** Gives the keys back to the picture. */
  readonly onDone: () => void;
}

// prettier-ignore
const ICONS: Readonly<Record<string, LucideIcon>> = {
  mountain: Mountain, lake: Droplet, river: Waves, road: Route, forest: Trees, city: Building2, wall: BrickWall,
};
const SHAPES: Readonly<Record<Drawable['shape'], { icon: LucideIcon; toStart: string; toFinish: string }>> = {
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

function DrawableIcon({ kind }: { kind: Drawable }): JSX.Element {
  const Icon = getOwn(ICONS, kind.definition.type) ?? SHAPES[kind.shape].icon;
  return <Icon aria-hidden />;
}

interface DrawableMenuProps {
  readonly kinds: readonly Drawable[];
  readonly onMove: (step: number) => void;
  readonly onChoose: (kind?: Drawable) => void;
}

function DrawableMenu({ kinds, onMove, onChoose }: DrawableMenuProps): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (event.key === 'Escape') onChoose();
    if (!move) return;
    event.preventDefault();
    onMove(move);
  };
  const groups = [
    { title: 'Terrain', members: kinds.filter(({ isTerrain }) => isTerrain) },
    { title: 'On the ground', members: kinds.filter(({ isTerrain }) => !isTerrain) },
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
              <DrawableIcon kind={kind} />
              {kind.definition.title}
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}

function hintFor({ drawTool, handles, edge }: EditTools): string {
  const kind = drawTool.kind.value;
  if (kind && drawTool.remark.value) return drawTool.remark.value;
  if (edge.value?.isCrossed) return BEYOND;
  if (kind?.mayClose && drawTool.points.value.length > 2) return `${SHAPES.line.toFinish} Its first point closes it.`;
  if (kind) return SHAPES[kind.shape][drawTool.canFinish ? 'toFinish' : 'toStart'];
  return drawTool.remark.value || (handles.active.value ? 'Delete or a double-click removes this point.' : '');
}

/** How far the next point would be from the last. For a line that may close, the gap that is left is a door. */
function lengthsFor({ drawTool }: EditTools): string {
  const points = drawTool.points.value;
  const hover = drawTool.hover.value;
  if (!hover || points.length === 0) return '';
  const from = (point: Pair): string => `${gapBetween(point, hover).toFixed(1)} m`;
  const gap = drawTool.kind.value?.mayClose && points.length > 2 ? `, ${from(points[0]!)} from the first` : '';
  return `${from(points.at(-1)!)} from the last point${gap}`;
}

/** Chooses what to draw on the ground, and says what to do next. */
export function DrawBar({ store, tools, onDone }: DrawBarProps): JSX.Element | null {
  const { drawTool } = tools;
  const { root, isOpen, setOpen, focusNext } = useMenu();
  const kind = drawTool.kind.value;
  const remark = drawTool.remark.value;
  const kinds = drawablesAmong(store.offered.value);
  useLayoutEffect(() => {
    const timer = setTimeout(() => (drawTool.remark.value = ''), REMARK_MS);
    return () => clearTimeout(timer);
  }, [drawTool, remark]);
  if (kinds.length === 0) return null;

  const then = (act: () => void) => (): void => {
    act();
    setOpen(false);
    onDone();
  };
  const hint = hintFor(tools);
  const lengths = lengthsFor(tools);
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
          {kind ? <DrawableIcon kind={kind} /> : <Pencil aria-hidden />}
          {kind?.definition.title ?? 'Draw'}
        </button>
        {kind && kind.shape !== 'disc' && (
          <IconButton
            icon={Check}
            label="Finish drawing"
            disabled={!drawTool.canFinish}
            onClick={then(() => drawTool.finish())}
          />
        )}
        {kind && <IconButton icon={X} label="Cancel drawing" onClick={then(() => drawTool.begin())} />}
      </div>
      {isOpen && (
        <DrawableMenu kinds={kinds} onMove={focusNext} onChoose={(chosen) => then(() => drawTool.begin(chosen))()} />
      )}
      <p class="over-picture draw-hint" aria-live="polite" hidden={isOpen || !hint}>
        {hint}
      </p>
      {lengths && !isOpen && <p class="over-picture draw-lengths">{lengths}</p>}
    </div>
  );
}
