import type { Lattice } from '../../../src/geometry/lattice';
import { FIELD_LANE, type TriangleMesh, type Triple } from '../../../src/sdk';
import type { Gait, Level } from './level';

/** As a share of a walker's height. For a person it is 44 cm, which is two stairs at once. */
const STEP_SHARE = 0.25;
const PERSON = { radius: 0.22, size: 1.75 };
/** Cells are a third of a walker's radius, or a half if that makes more than the first of these, or else as fits the second. */
const FEW_CELLS = 300_000;
const MANY_CELLS = 1_000_000;
const MOST_CELLS = 3_000_000;
/** The library counts heights in 13 bits, and headroom in 8. */
const MOST_LAYERS = 8000;
const MOST_HEADROOM_LAYERS = 250;
const LAYERS_A_STEP = 12;
/** A mesh that is this many times as wide as the world, or as tall, is probably not in metres. */
const OUTSIZED = 5;

/** How a level is cut into voxels. */
export interface Survey {
  readonly gait: Gait;
  readonly grid: Lattice;
  readonly bottom: number;
  readonly top: number;
  /** The height of a voxel. */
  readonly layer: number;
  /** In cells: how far a walker's middle stays from walls and ledges. */
  readonly margin: number;
  readonly warning: string | undefined;
}

export function surveyOf(level: Level, mesh: TriangleMesh): Survey {
  const gait = gaitOf(level);
  const { low, high } = extentOf(mesh.positions);
  const span = (axis: 0 | 2): [number, number] => {
    const half = level.size[axis] / 2;
    const own: [number, number] = [low[axis], high[axis]];
    if (level.hasGround) return level.isOpen ? [Math.min(own[0], -half), Math.max(own[1], half)] : [-half, half];
    return level.isOpen ? own : [Math.max(own[0], -half), Math.max(Math.min(own[1], half), own[0], -half)];
  };
  const [left, right] = span(0);
  const [near, far] = span(2);
  const sideFor = (cells: number): number =>
    Math.max(Math.sqrt(((right - left) * (far - near)) / cells), (right - left + far - near) / (cells / 50));
  const fitting = Math.max(gait.radius / 3, Math.min(sideFor(FEW_CELLS), gait.radius / 2), sideFor(MANY_CELLS));
  const cell = Math.max(level.asked.cellSize || fitting, sideFor(MOST_CELLS));
  // A wall takes up all of the cells that it touches, which is a third of a cell more on average.
  const margin = Math.max(2, Math.round(gait.radius / cell - 0.3));
  // The rim is worn away like any edge, and so lies beyond the world's.
  const rim = Math.min(margin + 2, 64);
  const count = (length: number): number => Math.ceil(length / cell) + 2 * rim;
  const grid = { left: left - rim * cell, near: near - rim * cell, cell, across: count(right - left), down: count(far - near) }; // prettier-ignore

  const [lowestGround, highestGround] = groundRange(level);
  const bottom = Math.min(low[1], lowestGround) - gait.headroom;
  const top = Math.max(high[1], highestGround) + gait.headroom;
  const layer = Math.max(gait.step / LAYERS_A_STEP, gait.headroom / MOST_HEADROOM_LAYERS, (top - bottom) / MOST_LAYERS);
  const warning = misfit(level) ?? coarseness(level, gait, cell, margin);
  return { gait, grid, bottom, top, layer, margin, warning };
}

function gaitOf({ bodies, asked }: Level): Gait {
  const most = (part: 'radius' | 'size'): number =>
    bodies.reduce((largest, body) => Math.max(largest, body[part]), 0) || PERSON[part];
  const headroom = asked.headroom || most('size');
  return {
    radius: asked.radius || most('radius'),
    headroom,
    step: Math.min(asked.step || most('size') * STEP_SHARE, headroom * 0.8),
    steepest: asked.steepest,
  };
}

function extentOf(positions: Float32Array): { low: Triple; high: Triple } {
  const low: [number, number, number] = [positions[0] ?? 0, positions[1] ?? 0, positions[2] ?? 0];
  const high: [number, number, number] = [...low];
  for (let at = 0; at < positions.length; at++) {
    low[at % 3] = Math.min(low[at % 3]!, positions[at]!);
    high[at % 3] = Math.max(high[at % 3]!, positions[at]!);
  }
  return { low, high };
}

function groundRange({ terrain }: Level): [number, number] {
  if (!terrain) return [0, 0];
  let lowest = Infinity;
  let highest = -Infinity;
  for (let at = FIELD_LANE.height; at < terrain.table.length; at += 4) {
    lowest = Math.min(lowest, terrain.table[at]!);
    highest = Math.max(highest, terrain.table[at]!);
  }
  return [lowest, highest];
}

export function metres(length: number): string {
  return `${Number(length.toPrecision(length < 10 ? 2 : 3)).toLocaleString('en')} m`;
}

function misfit({ obstacles, size, isOpen }: Level): string | undefined {
  const world = Math.max(size[0], size[2]);
  for (const { mesh } of obstacles) {
    if (!mesh || mesh.indices.length === 0) continue;
    const { low, high } = extentOf(mesh.positions);
    const width = Math.max(high[0] - low[0], high[2] - low[2]);
    if (width > world * OUTSIZED || high[1] - low[1] > Math.max(world, size[1]) * OUTSIZED)
      return `The mesh is ${metres(width)} across, and the world ${metres(world)}. If its file is in centimetres, set the Mesh's "scale" to 0.01. Otherwise make the world larger.`;
    const isBeyond = (axis: 0 | 2): boolean => Math.max(-low[axis], high[axis]) > size[axis] * 0.55;
    if (!isOpen && (isBeyond(0) || isBeyond(2)))
      return 'The mesh reaches beyond the edge of the world, where nobody can walk. Make the world larger, or move the Mesh.';
  }
  return undefined;
}

function coarseness({ asked }: Level, { radius }: Gait, cell: number, margin: number): string | undefined {
  if (asked.cellSize > 0 && cell > asked.cellSize)
    return `A level is cut into at most ${MOST_CELLS.toLocaleString('en')} cells, so "cellSize" is raised to ${metres(cell)}. Make the world smaller for a finer one.`;
  if (asked.cellSize > 0 || cell <= radius) return undefined;
  return `The level is so large that it is cut into cells of ${metres(cell)}, and a way narrower than ${metres(narrowestWay(cell, margin))} may count as shut. Make the world smaller, turn "ground" off, or set "cellSize".`;
}

/** Any way that is this wide is found, wherever it lies on the grid. */
export function narrowestWay(cell: number, margin: number): number {
  return (2 * margin + 3) * cell;
}
