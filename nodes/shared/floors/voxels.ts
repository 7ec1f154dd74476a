// The only file that calls navcat, a port of Recast: triangles become voxels, and the tops of those a mesh of triangles.
import * as navcat from 'navcat';
import { FIELD_LANE, sampleField, type TriangleMesh, type Work } from '../../../src/sdk';
import { NONE, type Level } from './level';
import type { Survey } from './survey';

const TRIANGLES_A_SLICE = 4096;
const ROWS_A_SLICE = 32;
/** In cells: how far a straightened edge may stray. */
export const EDGE_ERROR = 1;

/** The places where a walker can stand, column by column. */
export interface Standing {
  /** The first place of each cell's column, and one more for the end. */
  readonly starts: Int32Array;
  /** In metres, at most a layer above the highest point in the cell. */
  readonly heights: Float32Array;
  /** No region lies above itself. It is 0 for a place that is too near an edge. */
  readonly regions: Int32Array;
  /** The piece of floor that a walker of no width could reach. */
  readonly reaches: Int32Array;
}

export interface Carved {
  readonly standing: Standing;
  /** In the units of a `Surface`. */
  readonly points: Float64Array;
  readonly corners: Int32Array;
  /** Of each triangle. */
  readonly regions: Int32Array;
}

export function* carve(level: Level, mesh: TriangleMesh, survey: Survey): Work<Carved> {
  const { gait, grid, bottom, top, layer, margin } = survey;
  const { left, near, cell, across, down } = grid;
  const log = navcat.BuildContext.create();
  const slope = Math.tan((Math.min(gait.steepest, 85) * Math.PI) / 180);
  const headroom = Math.max(2, Math.floor(gait.headroom / layer) - 1);
  // A slope is a flight of steps, each a cell long.
  const climb = Math.ceil(Math.max(gait.step, cell * slope) / layer);
  const bounds = [left, bottom, near, left + across * cell, top, near + down * cell] as const;
  const field = navcat.createHeightfield(across, down, [...bounds], cell, layer);

  const areas = gentleTriangles(mesh, slope);
  for (let first = 0; first < areas.length; first += TRIANGLES_A_SLICE) {
    const some = mesh.indices.subarray(first * 3, (first + TRIANGLES_A_SLICE) * 3);
    navcat.rasterizeTriangles(log, field, mesh.positions, some, areas.subarray(first), climb);
    yield;
  }
  if (level.hasGround) yield* layGround(field, level, survey, slope, climb);
  navcat.filterLowHangingWalkableObstacles(field, climb);
  navcat.filterWalkableLowHeightSpans(field, headroom);
  yield;
  const compact = navcat.buildCompactHeightfield(log, headroom, climb, field);
  yield;
  const starts = new Int32Array(across * down + 1);
  compact.cells.forEach(({ count }, index) => (starts[index + 1] = starts[index]! + count));
  const reaches = floodFill(compact);
  navcat.erodeWalkableArea(Math.min(margin, 127), compact);
  yield;
  // Monotone regions never overlap themselves, as others may on a spiral stair. Routes do not depend on their shapes.
  navcat.buildRegionsMonotone(log, compact, 0, margin ** 2 * 4, 0);
  yield;
  const flags = navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES;
  const contours = navcat.buildContours(log, compact, EDGE_ERROR, 0, flags);
  yield;
  const { vertices, polys, regions, nVertices, nPolys } = navcat.buildPolyMesh(log, contours, 3);
  const heights = new Float32Array(compact.spanCount).map((_, at) => bottom + compact.spans[at]!.y * layer);
  const toCells = (at: number): number => (at % 3 === 1 ? (bottom + vertices[at]! * layer) / cell : vertices[at]!);
  return {
    standing: { starts, heights, reaches, regions: new Int32Array(heights.length).map((_, at) => compact.spans[at]!.region) }, // prettier-ignore
    points: new Float64Array(nVertices * 3).map((_, at) => toCells(at)),
    // The library's triangles run the other way round.
    corners: new Int32Array(nPolys * 3).map((_, at) => polys[at + 2 - 2 * (at % 3)]!),
    regions: Int32Array.from(regions.slice(0, nPolys)),
  };
}

/** Either face counts, since a file's floors may face down. */
function gentleTriangles({ positions, indices }: TriangleMesh, slope: number): Uint8Array {
  return new Uint8Array(indices.length / 3).map((_, triangle) => {
    const side = (corner: number, axis: number): number =>
      positions[indices[triangle * 3 + corner]! * 3 + axis]! - positions[indices[triangle * 3]! * 3 + axis]!;
    const normal = (a: number, b: number): number => side(1, a) * side(2, b) - side(1, b) * side(2, a);
    const up = normal(2, 0);
    const isGentle = up !== 0 && normal(1, 2) ** 2 + normal(0, 1) ** 2 <= (slope * up) ** 2 * 1.001;
    return isGentle ? navcat.WALKABLE_AREA : navcat.NULL_AREA;
  });
}

function* layGround(
  field: navcat.Heightfield,
  { terrain }: Level,
  { gait, grid, bottom, layer }: Survey,
  slope: number,
  climb: number,
): Work<void> {
  const { left, near, cell, across, down } = grid;
  for (let row = 0; row < down; row++) {
    if (row % ROWS_A_SLICE === 0) yield;
    for (let column = 0; column < across; column++) {
      let height = 0;
      let isWalkable = true;
      if (terrain) {
        const x = left + (column + 0.5) * cell;
        const z = near + (row + 0.5) * cell;
        height = sampleField(terrain, x, z, FIELD_LANE.height);
        const east = sampleField(terrain, x + cell, z, FIELD_LANE.height) - height;
        const south = sampleField(terrain, x, z + cell, FIELD_LANE.height) - height;
        const isDry = sampleField(terrain, x, z, FIELD_LANE.water) <= gait.step / 2;
        isWalkable = isDry && east ** 2 + south ** 2 <= (slope * cell) ** 2;
      }
      const top = Math.ceil((height - bottom) / layer);
      const lowest = field.spans[row * across + column];
      // The flat floor gives way to stairs that lead down through it.
      if (!terrain && lowest && lowest.max < top - 1) continue;
      navcat.addHeightfieldSpan(
        field,
        column,
        row,
        0,
        top,
        isWalkable ? navcat.WALKABLE_AREA : navcat.NULL_AREA,
        climb,
      );
    }
  }
}

function floodFill({ cells, spans, spanCount, width }: navcat.CompactHeightfield): Int32Array {
  const reaches = new Int32Array(spanCount).fill(NONE);
  const steps = [0, 1, 2, 3].map((way) => navcat.getDirOffsetX(way) + navcat.getDirOffsetY(way) * width);
  const pending: number[] = [];
  cells.forEach(({ index, count }, start) => {
    for (let first = index; first < index + count; first++) {
      if (reaches[first] !== NONE) continue;
      reaches[first] = first;
      pending.push(start, first);
      while (pending.length > 0) {
        const span = spans[pending.pop()!]!;
        const cell = pending.pop()!;
        for (let way = 0; way < 4; way++) {
          const link = navcat.getCon(span, way);
          if (link === navcat.NOT_CONNECTED) continue;
          const next = cells[cell + steps[way]!]!.index + link;
          if (reaches[next] !== NONE) continue;
          reaches[next] = first;
          pending.push(cell + steps[way]!, next);
        }
      }
    }
  });
  return reaches;
}
