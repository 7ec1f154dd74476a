import type { Viewpoint } from '../../app/stage/viewpoint';
import type { Pair, Triple } from '../../document/types';
import type { Painting } from './painting';

/** Marks along the longer side of the map. */
const MARKS = { picture: 72, flow: 36 };
const FAINTEST = 0.02;
const RING_POINTS = 48;

type Project = (place: Pair) => Pair | undefined;

export function projectionOf(viewpoint: Viewpoint): Project {
  const lens = viewpoint.lens.value;
  return (place) => lens.project(viewpoint.onSurface(place));
}

/** A painting as it lies on the ground: dots that grow with its value, or arrows along its flow. */
export function marksOf(painting: Painting, [width, , depth]: Triple, project: Project): Path2D {
  const path = new Path2D();
  const spacing = Math.max(width, depth) / MARKS[painting.kind];
  for (let z = (spacing - depth) / 2; z < depth / 2; z += spacing) {
    for (let x = (spacing - width) / 2; x < width / 2; x += spacing) {
      const [first, second] = painting.at(x / width + 0.5, z / depth + 0.5);
      if (Math.hypot(first, second) < FAINTEST) continue;
      const reach = spacing * 0.45;
      // A dot is a diamond, and an arrow a dart.
      const outline: Pair[] = painting.kind === 'flow' ? [[1, 0], [-1, 0.45], [-0.5, 0], [-1, -0.45]] : [[0.6, 0], [0, 0.6], [-0.6, 0], [0, -0.6]]; // prettier-ignore
      addOutline(
        path,
        outline.map(([ahead, aside]) =>
          project([x + (first * ahead - second * aside) * reach, z + (second * ahead + first * aside) * reach]),
        ),
      );
    }
  }
  return path;
}

export function ringOf([x, z]: Pair, radius: number, project: Project): Path2D {
  const path = new Path2D();
  const angles = Array.from({ length: RING_POINTS }, (_, index) => (index / RING_POINTS) * 2 * Math.PI);
  addOutline(
    path,
    angles.map((angle) => project([x + Math.cos(angle) * radius, z + Math.sin(angle) * radius])),
  );
  return path;
}

/** One that reaches behind the camera is left out. */
function addOutline(path: Path2D, pixels: readonly (Pair | undefined)[]): void {
  if (!pixels.every((pixel) => pixel !== undefined)) return;
  path.moveTo(...pixels.at(-1)!);
  for (const pixel of pixels) path.lineTo(...pixel);
}
