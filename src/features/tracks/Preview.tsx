import type { JSX } from 'preact';
import { GHOST_COLOURS } from '../../study/tracks/colours';
import { SKETCH_SIDE, type Sketch } from './sketch';

const INSET = 10;
const BOTTOM = SKETCH_SIDE - 7;

export function Preview({ sketch }: { sketch: Sketch | undefined }): JSX.Element {
  return (
    <svg
      class="tracks-preview"
      viewBox={`0 0 ${SKETCH_SIDE} ${SKETCH_SIDE}`}
      role="img"
      aria-label="The tracks from above"
    >
      {sketch?.lines.map(({ path, species }, index) => (
        <path key={index} class="line" d={path} stroke={GHOST_COLOURS[species % GHOST_COLOURS.length]} />
      ))}
      {!sketch && (
        <text x="50%" y="50%" text-anchor="middle">
          The tracks show here once they can be read.
        </text>
      )}
      {sketch && (
        <>
          <path class="bar" d={`M${INSET} ${BOTTOM - 4}v4h${sketch.bar.length}v-4`} />
          <text x={INSET + sketch.bar.length + 6} y={BOTTOM + 1}>
            {sketch.bar.metres} m
          </text>
        </>
      )}
    </svg>
  );
}
