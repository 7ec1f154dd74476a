import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Pair, Triple, World } from '../../document/types';
import { gapBetween, partWay } from '../../geometry/segments';
import { distanceBetween } from '../../geometry/vectors';
import { distanceToGround } from '../../viewport/rays';
import type { DrawTool } from './drawing/draw-tool';
import type { EditTools } from './edit-tools';
import type { Handle } from './handles';
import { cornersOf } from './mesh-handles';
import { edgeOf, onMap, rimOf, type Place } from './places';
import type { Viewpoint } from './viewpoint';
import { edgeOfWorld, isBeyond } from './world-edge';

const MOST_OUTLINE_POINTS = 400;
const MOST_NAMES = 12;
/** In CSS pixels. */
const LABEL_ROOM = 120;
const NAME_ROOM: Pair = [76, 14];
/** Land that is nearer than this share of the way to a point hides it. */
const IN_FRONT = 0.95;
const PLUS = 'M-2.5 0h5M0-2.5v5';
const FOUR_WAYS = 'M-5.5 0h11M0-5.5v11M-3.5-2l-2 2 2 2M3.5-2l2 2-2 2M-2-3.5l2-2 2 2M-2 3.5l2 2 2-2';
const ICONS: Partial<Record<Handle['role'], string>> = {
  new: PLUS,
  whole: FOUR_WAYS,
  turn: 'M3.8 1.4a4 4 0 1 1-1-4.2l1.4 1.4M4.2-4.4v3h-3',
  scale: 'M-3.5-3.5l7 7M-3.5-.5v-3h3M3.5 .5v3h-3',
};

/** An outline as it lies over the ground. */
function trace(points: readonly Pair[], isClosed: boolean, viewpoint: Viewpoint, isOnlyInView = false): string {
  const corners = isClosed ? [...points, ...points.slice(0, 1)] : points;
  const cuts = Math.min(10, Math.ceil(MOST_OUTLINE_POINTS / corners.length));
  const pixels = corners.flatMap((corner, index) =>
    Array.from({ length: cuts }, (_, cut) => {
      const point = viewpoint.onSurface(partWay(corner, corners[index + 1] ?? corner, cut / cuts));
      return isOnlyInView && isBehindLand(point, viewpoint) ? undefined : viewpoint.lens.value.project(point);
    }),
  );
  return pixels.map((pixel, at) => (pixel ? `${pixels[at - 1] ? 'L' : 'M'}${pixel.join(' ')}` : '')).join('');
}

function isBehindLand(point: Triple, { lens, ground }: Viewpoint): boolean {
  const pixel = lens.value.project(point);
  if (!pixel || !ground.value) return false;
  const ray = lens.value.ray(pixel);
  return (distanceToGround(ray, ground.value) ?? Infinity) < distanceBetween(ray.origin, point) * IN_FRONT;
}

/** Faint where hills hide it. */
function WorldEdge({
  world,
  isCrossed,
  viewpoint,
}: {
  world: World;
  isCrossed: boolean;
  viewpoint: Viewpoint;
}): JSX.Element {
  const [whole, inView] = useMemo(
    () => [false, true].map((isOnlyInView) => trace(edgeOfWorld(world), true, viewpoint, isOnlyInView)),
    [world.size.join(), viewpoint.lens.value, viewpoint.ground.value],
  );
  return (
    <g class={`stage-edge ${isCrossed ? 'crossed' : ''}`}>
      <path class="hidden-part" d={whole} />
      <path d={inView} />
    </g>
  );
}

interface HandleMarkProps {
  readonly handle: Handle;
  readonly pixel: Pair;
  readonly isActive: boolean;
  /** Of the viewport. */
  readonly width: number;
}

function HandleMark({ handle, pixel, isActive, width }: HandleMarkProps): JSX.Element {
  const { place, role, index, isSelected } = handle;
  // A mesh is moved as a whole.
  const kind = role === 'point' && isSelected && place.pose ? 'whole' : role;
  const radius = { point: isSelected ? 5.5 : 4, new: 5, whole: 9, radius: 4.5, turn: 9, scale: 9 }[kind];
  const isPoint = role === 'point';
  const isNearEdge = pixel[0] > width - LABEL_ROOM;
  return (
    <g
      class={`stage-handle ${role} ${isSelected ? 'selected' : ''} ${isActive ? 'active' : ''}`}
      transform={`translate(${pixel.join(' ')})`}
    >
      <circle r={radius} data-node={place.node} data-role={role} data-index={isPoint ? index : undefined} />
      {ICONS[kind] && <path d={ICONS[kind]} />}
      {isPoint && isSelected && index === 0 && (
        <text x={isNearEdge ? -11 : 11} y="-9" text-anchor={isNearEdge ? 'end' : 'start'}>
          {place.title.slice(0, 40)}
        </text>
      )}
    </g>
  );
}

/** Each name stands over the highest point of its line that has room for it. */
function LineNames({ places, viewpoint }: { places: readonly Place[]; viewpoint: Viewpoint }): JSX.Element {
  const { width, height } = viewpoint.size.value;
  const taken: Pair[] = [];
  const hasRoom = ([x, y]: Pair): boolean =>
    Math.abs(x - width / 2) < (width - NAME_ROOM[0]) / 2 &&
    y > NAME_ROOM[1] &&
    y < height &&
    taken.every((other) => Math.abs(other[0] - x) > NAME_ROOM[0] || Math.abs(other[1] - y) > NAME_ROOM[1]);
  const names = places.map(({ points, title }) => {
    const pixel = points
      .map((point) => viewpoint.lens.value.project(viewpoint.onSurface(onMap(point))))
      .filter((each) => each !== undefined)
      .sort((a, b) => a[1] - b[1])
      .find(hasRoom);
    if (!pixel) return null;
    taken.push(pixel);
    return (
      <text class="stage-name" x={pixel[0]} y={pixel[1] - 5}>
        {title.slice(0, 40)}
      </text>
    );
  });
  return <>{names}</>;
}

interface DrawnMarksProps {
  readonly drawTool: DrawTool;
  readonly viewpoint: Viewpoint;
  /** Left out where it has no edge. */
  readonly world: World | undefined;
}

function DrawnMarks({ drawTool, viewpoint, world }: DrawnMarksProps): JSX.Element {
  const { shape } = drawTool.kind.value!;
  const points = drawTool.points.value;
  const hover = drawTool.hover.value;
  const [centre, rim] = points;
  const line =
    shape === 'disc' && centre && rim ? rimOf(centre, gapBetween(centre, rim)) : [...points, ...(hover ? [hover] : [])];
  const pixels = points.map((point) => viewpoint.lens.value.project(viewpoint.onSurface(point)));
  return (
    <>
      <path class={`stage-drawn ${shape}`} d={trace(line, shape !== 'line', viewpoint)} />
      <g class="stage-handle selected">
        {pixels.map(
          (pixel, index) =>
            pixel && (
              <circle
                class={world && isBeyond(points[index]!, world) ? 'beyond' : undefined}
                cx={pixel[0]}
                cy={pixel[1]}
                r={index === 0 ? 5.5 : 3.5}
              />
            ),
        )}
      </g>
    </>
  );
}

/** Marks what can be dragged, or what is being drawn. The page draws it, so it is sharp over any picture. */
export function HandleLayer({ tools, viewpoint }: { tools: EditTools; viewpoint: Viewpoint }): JSX.Element {
  const { handles, drawTool } = tools;
  const worldEdge = tools.edge.value;
  const isDrawing = drawTool.kind.value !== undefined;
  const selected = handles.places.value.filter(({ node }) => !isDrawing && handles.selected.value.has(node));
  const bare = handles.places.value.filter((place) => place.isBareLine && !selected.includes(place));
  return (
    <svg class="stage-handles" aria-hidden="true">
      {worldEdge && <WorldEdge {...worldEdge} viewpoint={viewpoint} />}
      {bare.length <= MOST_NAMES && <LineNames places={bare} viewpoint={viewpoint} />}
      {selected.map((place) => {
        if (place.pose) {
          const pixels = cornersOf(place.pose).map((corner) =>
            viewpoint.lens.value.project(handles.shownAt(place, corner)),
          );
          return pixels.every(Boolean) && <path class="stage-outline" d={`M${pixels.join('L')}Z`} />;
        }
        const edge = edgeOf(place);
        return (
          edge && <path class="stage-outline" d={trace(edge, place.isClosed || place.shape === 'point', viewpoint)} />
        );
      })}
      {isDrawing ? (
        <DrawnMarks drawTool={drawTool} viewpoint={viewpoint} world={worldEdge?.world} />
      ) : (
        handles.shown.value.map((handle) => {
          const pixel = viewpoint.lens.value.project(handle.position);
          return (
            pixel && (
              <HandleMark
                handle={handle}
                pixel={pixel}
                isActive={handle === handles.active.value}
                width={viewpoint.size.value.width}
              />
            )
          );
        })
      )}
    </svg>
  );
}
