// A mesh on the 2D canvas: a picture of it from above, which is made once.
import type { MeshMaterial } from '../../document/mesh-scene';
import { boundsOf } from '../../document/mesh-shape';
import { placedPoint } from '../../geometry/world-fit';
import { css, type ViewportColours } from '../palette';
import type { MeshBatch, PreparedMesh, ShownMesh } from './batches';

const SIDE = 1280;
/** The pixels that all the triangles together may cover. A mesh of very many layers gets a smaller picture. */
const MOST_VISITS = 40e6;
const TEXTURE_SIDE = 256;
/** In pixels of the picture. A greater step down to the next pixel is drawn as an edge. */
const CLIFF = 6;
/** A face whose normal rises less than this is a wall, which from above is only a line. */
const WALL = 0.05;
/** That line's width to each side. */
const WALL_PIXELS = 2;
const WALL_SHADE = 0.6;

interface Plan {
  readonly canvas: OffscreenCanvas;
  /** Of the scene, round its middle. */
  readonly width: number;
  readonly depth: number;
}

const plans = new WeakMap<PreparedMesh, Plan>();

/** The pen draws in metres. */
export function drawFromAbove(
  pen: OffscreenCanvasRenderingContext2D,
  { mesh, placement, isSelected }: ShownMesh,
  palette: ViewportColours,
): void {
  if (!plans.has(mesh)) plans.set(mesh, planOf(mesh));
  const { canvas, width, depth } = plans.get(mesh)!;
  const [x, , z] = placedPoint(mesh.middle, placement);
  pen.save();
  pen.translate(x, z);
  pen.rotate(-placement.yaw);
  pen.scale(placement.scale, placement.scale);
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(canvas, -width / 2, -depth / 2, width, depth);
  pen.fillStyle = css(palette.accent, isSelected ? 0.08 : 0);
  pen.fillRect(-width / 2, -depth / 2, width, depth);
  pen.restore();
}

function planOf({ batches, pictures }: PreparedMesh): Plan {
  const boxes = batches.map(({ positions }) => boundsOf(positions));
  const reach = (axis: number): number => boxes.reduce((most, { high }) => Math.max(most, high[axis]!), 1e-6);
  const covers = batches.map(coverOf);
  const total = (part: 'area' | 'length'): number => covers.reduce((sum, cover) => sum + cover[part], 0);
  const affordable = Math.min(Math.sqrt(MOST_VISITS / total('area')), MOST_VISITS / WALL_PIXELS / total('length'));
  const density = Math.min(SIDE / 2 / Math.max(reach(0), reach(2)), affordable);
  const sideAlong = (axis: number): number => Math.ceil(reach(axis) * 2 * density) + 2 * (WALL_PIXELS + 1);
  const raster = new Raster(sideAlong(0), sideAlong(2), density);
  for (const batch of batches) raster.add(batch, texelsOf(pictures[batch.material.picture ?? -1]));
  const { width, height } = raster.image;
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.putImageData(raster.withEdges(), 0, 0);
  return { canvas, width: width / density, depth: height / density };
}

/** Of the boxes round its triangles on the map, all together. */
function coverOf({ positions, indices }: MeshBatch): { area: number; length: number } {
  let area = 0;
  let length = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const span = (axis: number): number => {
      const a = positions[indices[at]! * 3 + axis]!;
      const b = positions[indices[at + 1]! * 3 + axis]!;
      const c = positions[indices[at + 2]! * 3 + axis]!;
      return Math.max(a, b, c) - Math.min(a, b, c);
    };
    area += span(0) * span(2);
    length += span(0) + span(2);
  }
  return { area, length };
}

function texelsOf(picture: ImageBitmap | undefined): Uint8ClampedArray | undefined {
  if (!picture) return undefined;
  const pen = new OffscreenCanvas(TEXTURE_SIDE, TEXTURE_SIDE).getContext('2d')!;
  pen.drawImage(picture, 0, 0, TEXTURE_SIDE, TEXTURE_SIDE);
  return pen.getImageData(0, 0, TEXTURE_SIDE, TEXTURE_SIDE).data;
}

function texelAlong(place: number, wrap: MeshMaterial['wraps'][0]): number {
  const folded = wrap === 'mirror' ? 1 - Math.abs(1 - (Math.abs(place) % 2)) : place;
  const share = wrap === 'repeat' ? place - Math.floor(place) : Math.max(folded, 0);
  return Math.min(Math.floor(share * TEXTURE_SIDE), TEXTURE_SIDE - 1);
}

/** Keeps the highest surface at each pixel. */
class Raster {
  readonly image: ImageData;
  private readonly heights: Float32Array;

  constructor(
    width: number,
    height: number,
    private readonly density: number,
  ) {
    this.image = new ImageData(width, height);
    this.heights = new Float32Array(width * height).fill(-Infinity);
  }

  add(batch: MeshBatch, texels: Uint8ClampedArray | undefined): void {
    const { width, height } = this.image;
    const shift = [width / 2, 0, height / 2];
    const points = batch.positions.map((metres, at) => metres * this.density + shift[at % 3]!);
    for (let first = 0; first < batch.indices.length; first += 3) this.triangle(batch, texels, points, first);
  }

  withEdges(): ImageData {
    const { heights, image } = this;
    for (let at = image.width; at < heights.length - image.width; at++) {
      const lowest = Math.min(
        heights[at - 1]!,
        heights[at + 1]!,
        heights[at - image.width]!,
        heights[at + image.width]!,
      );
      if (heights[at]! - lowest > CLIFF) for (let part = 0; part < 3; part++) image.data[at * 4 + part]! *= WALL_SHADE;
    }
    return image;
  }

  private triangle(batch: MeshBatch, texels: Uint8ClampedArray | undefined, points: Float32Array, first: number): void {
    const { material, indices, uvs, colours } = batch;
    const { heights, image } = this;
    const [a, b, c] = [indices[first]!, indices[first + 1]!, indices[first + 2]!];
    const [x, y, z] = [points[a * 3]!, points[a * 3 + 1]!, points[a * 3 + 2]!];
    const [bx, by, bz] = [points[b * 3]! - x, points[b * 3 + 1]! - y, points[b * 3 + 2]! - z];
    const [cx, cy, cz] = [points[c * 3]! - x, points[c * 3 + 1]! - y, points[c * 3 + 2]! - z];
    const [east, up, south] = [by * cz - bz * cy, bz * cx - bx * cz, bx * cy - by * cx];
    const size = Math.hypot(east, up, south);
    const isWall = Math.abs(up) <= size * WALL;
    // The sun is in the west.
    const shade = isWall ? 0.8 : 0.62 + (0.38 * (up - east * 0.9 + south * 0.35) * Math.sign(up)) / size;
    const least = material.alpha === 'opaque' || isWall ? 0 : material.alpha === 'mask' ? material.cutoff : 0.5;

    const paint = (column: number, row: number, toB: number, toC: number): void => {
      const at = row * image.width + column;
      const height = y + by * toB + cy * toC;
      if (!(height > heights[at]!)) return;
      const mixed = (list: ArrayLike<number>, stride: number, part: number): number =>
        list[a * stride + part]! * (1 - toB - toC) + list[b * stride + part]! * toB + list[c * stride + part]! * toC;
      const along = (axis: 0 | 1): number => texelAlong(mixed(uvs, 2, axis), material.wraps[axis]);
      const texel = texels ? (along(1) * TEXTURE_SIDE + along(0)) * 4 : 0;
      const channel = (part: number): number => mixed(colours, 4, part) * (texels ? texels[texel + part]! / 255 : 1);
      if (channel(3) < least * 255) return;
      heights[at] = height;
      for (let part = 0; part < 3; part++) image.data[at * 4 + part] = channel(part) * shade;
      image.data[at * 4 + 3] = 255;
    };

    if (isWall) {
      const steps = Math.ceil(Math.hypot(bx, bz) + Math.hypot(cx, cz));
      const dot = (toB: number, toC: number): void => {
        for (let aside = -WALL_PIXELS; aside <= WALL_PIXELS; aside++) {
          const column = x + bx * toB + cx * toC + (east / size) * aside;
          const row = z + bz * toB + cz * toC + (south / size) * aside;
          paint(Math.floor(column), Math.floor(row), toB, toC);
        }
      };
      for (let step = 0; step < steps; step++) {
        dot(step / steps, 0);
        dot(0, step / steps);
        dot(1 - step / steps, step / steps);
      }
      return;
    }
    for (let row = Math.round(z + Math.min(0, bz, cz)); row + 0.5 <= z + Math.max(0, bz, cz); row++) {
      for (let column = Math.round(x + Math.min(0, bx, cx)); column + 0.5 <= x + Math.max(0, bx, cx); column++) {
        const toB = ((row + 0.5 - z) * cx - (column + 0.5 - x) * cz) / up;
        const toC = ((column + 0.5 - x) * bz - (row + 0.5 - z) * bx) / up;
        if (toB >= -1e-6 && toC >= -1e-6 && toB + toC <= 1 + 1e-6) paint(column, row, toB, toC);
      }
    }
  }
}
