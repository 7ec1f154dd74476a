import { Bodies, openEdgesOf } from '../../../src/geometry/places/bodies';
import { hasPoints, type Sampler } from '../../../src/geometry/places/even-points';
import { surfaceSampler, type SurfaceChoice } from '../../../src/geometry/places/surface';
import { volumeSampler } from '../../../src/geometry/places/volume';
import * as portable from '../../../src/geometry/portable-maths';
import { seededRandom } from '../../../src/geometry/random';
import { fail, formatCount, groundHeight, type Demand, type Field, type Solids, type Work } from '../../../src/sdk';
import { countSolids } from '../solids/bulk';
import type { ShapeSource } from './code';

export interface VolumeInput {
  readonly objects: readonly Solids[];
  readonly seed: number;
}

export interface SurfaceInput extends VolumeInput, Pick<SurfaceChoice, 'lowest' | 'highest' | 'cover'> {
  readonly faces: 'all' | 'upward';
  readonly steepest: number;
  readonly ground: Field | undefined;
}

const NO_TRIANGLES = 'What is wired in has no faces, so this shape has no points. Give the Mesh a file.';

/** Lines through more faces than this would make even the first look at a shape take many seconds. */
const MOST_LAYERS = 1000;
const TRIAL_LINES = 16;
const TRIAL_POINTS = 200;
const EFFORT = { shape: 4e7, triangle: 8000, draw: 1000, layer: 500 };

export function bodiesDemand(objects: readonly Solids[]): Demand {
  const solids = countSolids(objects);
  const ofMeshes = objects.reduce((sum, { mesh }) => sum + (mesh?.indices.length ?? 0) / 3, 0);
  // Round solids have fewer sides where there are many.
  const triangles = ofMeshes + Math.max(solids * 32, Math.min(solids * 400, 50_000));
  return { effort: EFFORT.shape + triangles * EFFORT.triangle, bytes: triangles * 200 };
}

/** How many faces an upright line goes through, on average. */
function layersOf(bodies: Bodies): number {
  const random = seededRandom(1);
  let layers = 0;
  for (let line = 0; line < TRIAL_LINES; line++) {
    const [x, , z] = bodies.pointOn(Math.floor(random() * bodies.count), random);
    layers += bodies.crossings(x, z).length / TRIAL_LINES;
  }
  if (layers > MOST_LAYERS)
    fail(
      'limit',
      `The objects lie more than the limit of ${formatCount(MOST_LAYERS)} faces deep. Use fewer that overlap.`,
    );
  return layers;
}

function effortAPoint(sampler: Sampler, layers: number): number {
  const random = seededRandom(1);
  const hits = Array.from({ length: TRIAL_POINTS }, () => sampler(random)).filter(Boolean).length;
  // The drawing gives up on a shape that is seldom hit.
  return (EFFORT.draw + layers * EFFORT.layer) * Math.min(TRIAL_POINTS / hits, 40);
}

export function* surfaceShape({ objects, seed, faces, steepest, ground, ...rest }: SurfaceInput): Work<ShapeSource> {
  const bodies = yield* Bodies.of(objects);
  if (bodies.count === 0) return { seed, warning: objects.length > 0 ? NO_TRIANGLES : undefined };
  const layers = layersOf(bodies);
  const leastUp = Math.fround(portable.cos((steepest * Math.PI) / 180)) - 1e-5;
  // With no terrain, a level may reach below the floor.
  const floor = Math.min(0, bodies.tree.low[1]);
  const choice = { ...rest, groundAt: (x: number, z: number) => (ground ? groundHeight(ground, x, z) : floor) };
  const upward = surfaceSampler(bodies, { ...choice, leastUp });
  const chosen = faces === 'upward' ? upward : surfaceSampler(bodies, { ...choice, leastUp: -1 });
  if (yield* hasPoints(chosen, seededRandom(1))) {
    const hasTop = yield* hasPoints(upward, seededRandom(1));
    return {
      seed,
      samplerFor: (isFlat, isRoost) => ((isFlat || isRoost) && hasTop ? upward : chosen),
      effortAPoint: effortAPoint(chosen, layers),
    };
  }
  const [low, high] = [bodies.tree.low, bodies.tree.high].map(([, y]) => Number(y.toPrecision(3)));
  const unburied = surfaceSampler(bodies, {
    ...choice,
    groundAt: () => -Infinity,
    leastUp: faces === 'upward' ? leastUp : -1,
  });
  const remedy = (yield* hasPoints(unburied, seededRandom(1)))
    ? 'The land covers them, so raise them.'
    : `Widen lowest and highest${faces === 'upward' ? ' or steepest' : ''}, or change cover.`;
  return {
    seed,
    warning: `No face is left, so this shape has no points. The objects reach from ${low} to ${high} m high. ${remedy}`,
  };
}

export function* volumeShape({ objects, seed }: VolumeInput): Work<ShapeSource> {
  const bodies = yield* Bodies.of(objects);
  if (bodies.count === 0) return { seed, warning: objects.length > 0 ? NO_TRIANGLES : undefined };
  const layers = layersOf(bodies);
  let open = 0;
  for (const { mesh } of objects) if (mesh) open += yield* openEdgesOf(mesh);
  const whole = volumeSampler(bodies, false);
  const isOpen = open > 0 ? `The mesh is open: ${formatCount(open)} of its edges border a hole.` : undefined;
  const remedy = 'or use Shape from Surface.';
  if (!(yield* hasPoints(whole, seededRandom(1))))
    return {
      seed,
      warning: `${isOpen ?? 'It is flat.'} It has no inside, so this shape has no points. Give it one, ${remedy}`,
    };
  return {
    seed,
    samplerFor: (isFlat) => (isFlat ? volumeSampler(bodies, true) : whole),
    effortAPoint: effortAPoint(whole, layers),
    warning: isOpen && `${isOpen} So its inside is a guess. Close the holes, ${remedy}`,
  };
}
