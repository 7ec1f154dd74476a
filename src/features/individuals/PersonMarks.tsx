import type { JSX } from 'preact';
import { readNumbers } from '../../document/text';
import { groundHeight } from '../../ir/scene';
import { pointOnGround } from '../../viewport/rays';
import { toCentimetres } from '../../editor/sizing';
import type { LayerProps } from '../../app/feature';
import { givenTo, withGiven } from './roster';
import './individuals.css';

const MARKED = { start: 'Start', goal: 'Goal' };

/** The picked agent's own start and goal, which can be dragged over the ground. The inspector sets them by keyboard. */
export default function PersonMarks({ store, engine }: LayerProps): JSX.Element | null {
  const agent = engine.picked.value;
  if (!agent || engine.viewpoint.mode.value === 'walk') return null;
  const lens = engine.viewpoint.lens.value;
  const ground = engine.viewpoint.ground.value;
  const given = givenTo(store.document.value, agent.species, agent.id);

  const drag = (name: string, event: JSX.TargetedPointerEvent<SVGGElement>): void => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, top } = event.currentTarget.ownerSVGElement!.getBoundingClientRect();
    const point = pointOnGround(lens.ray([event.clientX - left, event.clientY - top]), ground);
    if (point) store.edit((document) => withGiven(document, agent, name, point.map(toCentimetres)), `own ${name}`);
  };
  const marks = Object.entries(MARKED).flatMap(([name, title]) => {
    const [x, , z] = readNumbers(given[name], 3) ?? [];
    if (x === undefined || z === undefined) return [];
    const pixel = lens.project([x, groundHeight(ground, x, z), z]);
    return pixel ? [{ name, title, pixel }] : [];
  });
  return (
    <svg class="stage-handles person-marks" aria-hidden="true">
      {marks.length === 2 && (
        <path class="stage-outline" d={`M${marks.map(({ pixel }) => pixel.join(' ')).join('L')}`} />
      )}
      {marks.map(({ name, title, pixel }) => (
        <g
          key={name}
          class="stage-handle selected"
          data-own={name}
          transform={`translate(${pixel.join(' ')})`}
          onPointerDown={(event) => {
            event.stopPropagation();
            event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerMove={(event) => drag(name, event)}
          onLostPointerCapture={() => store.endGesture()}
        >
          <circle r="6.5" />
          <text x="11" y="-9">
            {title}
          </text>
        </g>
      ))}
    </svg>
  );
}
