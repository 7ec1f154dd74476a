import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { REVISION } from 'three';
import type { BakeRequest } from '../../src/bake/bake';
import { figureOf } from '../../src/bake/figure';
import { Simulation } from '../../src/simulation/simulation';
import type { Check, Part, Skip } from '../check';
import { AVIARY, AVIARY_TIMELINE as timeline, HILLTOP } from '../exports/aviary';
import { bakeInMemory } from '../exports/in-memory';
import { findBlender, findOpenUsd, readInBlender, readInOpenUsd, type Found } from '../exports/programs';
import { openInThree } from '../exports/three-reader';
import { Truth } from '../exports/truth';
import { checkTerrainExports } from '../terrain-exports';

/** In metres. */
const EXACT = 1e-4;
const BODY = 0.03;
const CURVE = 0.1;

type Bake = (request: Omit<BakeRequest, 'timeline'>) => Promise<{ path: string; file: Buffer }>;

const gap = (found: readonly number[], wanted: readonly number[]): number =>
  Math.hypot(...wanted.map((part, axis) => part - found[axis]!));
const brief = (point: readonly number[] = []): string => `(${point.map((part) => +part.toFixed(2)).join(', ')})`;

/** Bakes one graph in each format, and has real readers find its agents. */
export default { needsFolder: false, check: checkExports } satisfies Part;

async function* checkExports(): AsyncGenerator<Check | Skip> {
  const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
  const bake: Bake = async (request) => {
    const path = join(folder, `aviary.${request.format}`);
    const { file, mesh } = await bakeInMemory(new Simulation(AVIARY), { ...request, timeline });
    writeFileSync(path, file);
    if (mesh.length > 0) writeFileSync(`${path}.obj`, mesh);
    return { path, file };
  };
  try {
    const truth = new Truth(AVIARY, timeline);
    const { births, deaths, wraps } = truth.happenings;
    yield {
      passed: Math.min(births, deaths, wraps) > 0,
      report: `The baked frames hold ${births} births, ${deaths} deaths and ${wraps} wraps`,
    };
    yield* inJavaScript(bake, truth);
    yield* inBlender(bake, truth);
    yield* inOpenUsd(bake, truth);
  } finally {
    rmSync(folder, { recursive: true });
  }
  yield* checkTerrainExports();
}

async function* inJavaScript(bake: Bake, truth: Truth): AsyncGenerator<Check> {
  const { file } = await bake({ format: 'glb', terrain: true });
  const { numErrors, numWarnings, messages } = (await validateBytes(new Uint8Array(file))).issues;
  const codes = new Set(messages.filter(({ severity }) => severity < 2).map(({ code }) => ` ${code}`));
  yield {
    passed: numErrors + numWarnings === 0,
    report: `Khronos validator, glTF: ${numErrors} errors, ${numWarnings} warnings${[...codes].join()}`,
  };
  const { sight } = await openInThree(file);
  yield truth.judge(
    `three.js r${REVISION}, glTF`,
    truth.frames.map((frame) => sight(frame / timeline.fps)),
    EXACT,
  );
}

async function* inBlender(bake: Bake, truth: Truth): AsyncGenerator<Check | Skip> {
  const blender = findBlender();
  if (!blender)
    return yield {
      skipped:
        'Blender is not installed, so it has not read the glTF, the MDD or the routes. Put it on PATH, or set BLENDER_PATH.',
    };
  const { species } = new Simulation(AVIARY);
  const agents = species.flatMap(({ name, count }) =>
    Array.from({ length: count }, (_, id) => ({ species: name, id })),
  );
  const trials = [
    ['glTF', { format: 'glb', terrain: true }, {}, EXACT],
    ['MDD of points', { format: 'mdd' }, { agents }, EXACT],
    [
      'MDD of bodies',
      { format: 'mdd', bodies: true },
      { agents, marks: marksOn(figureOf(species[0]!.look).rest) },
      BODY,
    ],
    ['routes', { format: 'py' }, {}, CURVE],
  ] as const;
  for (const [label, request, more, tolerance] of trials) {
    const found = readInBlender(blender, { file: (await bake(request)).path, frames: truth.frames, ...more });
    yield* judge('Blender', label, found, truth, tolerance);
    if (typeof found === 'string') continue;
    if (request.format === 'glb') yield judgeLand('Blender', found);
    if (request.format === 'py')
      yield {
        passed: gap(found.lift ?? [], [0, 1, 0]) < 1e-3,
        report: `Blender, routes: raising a curve's points by 1 m moves its body by ${brief(found.lift)}`,
      };
  }
}

async function* inOpenUsd(bake: Bake, truth: Truth): AsyncGenerator<Check | Skip> {
  const python = findOpenUsd();
  if (!python)
    return yield {
      skipped:
        'OpenUSD is not installed, so it has not read the USD. Put a Python that has pxr on PATH, or set OPENUSD_PYTHON.',
    };
  const asked = { file: (await bake({ format: 'usda', terrain: true })).path, frames: truth.frames };
  const found = readInOpenUsd(python, asked);
  yield* judge('OpenUSD', 'USD', found, truth, EXACT);
  if (typeof found !== 'string') yield judgeLand('OpenUSD', found);
}

function judgeLand(program: string, { land }: Found): Check {
  const { top = [], trees = [] } = land ?? {};
  // The wood is 4 m square, and a trunk may be sunk a little.
  const onTop = trees.filter((tree) => gap(tree, HILLTOP) < 3 && Math.abs(tree[1]! - HILLTOP[1]) < 0.3).length;
  return {
    passed: gap(top, HILLTOP) < 0.1 && onTop > 0 && onTop === trees.length,
    report: `${program}, terrain: the hilltop is at ${brief(top)}, wanted ${brief(HILLTOP)}; ${onTop} of ${trees.length} trees stand on it`,
  };
}

function* judge(
  program: string,
  label: string,
  found: Found | string,
  truth: Truth,
  tolerance: number,
): Generator<Check> {
  if (typeof found === 'string') return yield { passed: false, report: `${program}, ${label}: ${found}` };
  const { version, fps, range, isSound, sightings, title = AVIARY.title } = found;
  const { passed, report } = truth.judge(`${program} ${version}, ${label}`, sightings, tolerance);
  const isOnTime =
    Math.abs(fps - timeline.fps) < 1e-3 && String(range) === `${timeline.firstFrame},${timeline.lastFrame}`;
  const isWhole = isSound && title === AVIARY.title;
  yield {
    passed: passed && isOnTime && isWhole,
    report: `${report}; frames ${range.join('–')} at ${fps}${isWhole ? '' : '; wrong units, axes, bodies or title'}`,
  };
}

/** The vertices at the two ends of a body's midline, and how far from tail to nose the agent's position is. */
function marksOn(points: Float32Array): { nose: number; tail: number; middle: number } {
  const along = (vertex: number): number => points[vertex * 3 + 2]!;
  const midline = Array.from({ length: points.length / 3 }, (_, vertex) => vertex)
    .filter((vertex) => points[vertex * 3] === 0)
    .sort((a, b) => along(a) - along(b));
  const tail = midline[0]!;
  const nose = midline.at(-1)!;
  return { nose, tail, middle: along(tail) / (along(tail) - along(nose)) };
}
