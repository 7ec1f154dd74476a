import type { JSX } from 'preact';
import type { Lens } from '../../viewport/camera';
import { blend } from '../../viewport/palette';
import type { Handles } from './handles';
import type { Place } from './places';
import type { Viewpoint } from './viewpoint';

const MOST_OUTLINE_POINTS = 400;

/** An outline as it lies over the ground. */
function traceOutline(place: Place, handles: Handles, lens: Lens): string {
  const corners = place.isClosed ? [...place.points, ...place.points.slice(0, 1)] : place.points;
  const cuts = Math.min(10, Math.ceil(MOST_OUTLINE_POINTS / corners.length));
  const pixels = corners.flatMap((corner, index) =>
    Array.from({ length: cuts }, (_, cut) =>
      lens.project(handles.shownAt(place, blend(corner, corners[index + 1] ?? corner, cut / cuts))),
    ),
  );
  return pixels.map((pixel, at) => (pixel ? `${pixels[at - 1] ? 'L' : 'M'}${pixel.join(' ')}` : '')).join('');
}

/** Marks what can be dragged. It is drawn by the page, so it is sharp over any picture. */
export function HandleLayer({ handles, viewpoint }: { handles: Handles; viewpoint: Viewpoint }): JSX.Element {
  const lens = viewpoint.lens.value;
  const outlines = handles.places.value.filter(
    ({ node, shape }) => shape === 'outline' && handles.selected.value.has(node),
  );
  return (
    <svg class="stage-handles" aria-hidden="true">
      {outlines.map((place) => (
        <path class="stage-outline" d={traceOutline(place, handles, lens)} />
      ))}
      {handles.shown.value.map(({ place, index, position, isSelected }) => {
        const pixel = lens.project(position);
        return (
          pixel && (
            <g
              class={isSelected ? 'stage-handle selected' : 'stage-handle'}
              transform={`translate(${pixel.join(' ')})`}
            >
              <circle r={isSelected ? 5.5 : 4} data-node={place.node} data-index={index} />
              {isSelected && index === 0 && (
                <text x="11" y="-9">
                  {place.title.slice(0, 40)}
                </text>
              )}
            </g>
          )
        );
      })}
    </svg>
  );
}
