import { vec3 } from 'gl-matrix';
import type { Pair, Triple, World } from '../../document/types';
import { wireColour } from '../../editor/appearance';
import { clamp } from '../../geometry/clamp';
import { gapBetween } from '../../geometry/segments';
import { lengthOf, minus, plus, scaled } from '../../geometry/vectors';
import type { Finding, SearchFinding } from '../../simulation/probe/finding';
import { HALO, INK, type DrawingContext } from './arrows';

const CORNERS = 64;
/** More rings than this would hide a crowd, so each neighbour gets a dot. */
const MOST_RINGS = 14;
const UP: Triple = [0, 1, 0];

/** Draws what an agent sees: each view cone, the neighbours in it, and a ring round the agent itself. */
export function drawSights(drawing: DrawingContext, finding: Finding, world: World | undefined): void {
  const { pen, lens, theme, centre } = drawing;
  const colour = wireColour('neighbours', theme);
  const ringAt = (point: Triple, largest = 15): number =>
    clamp((finding.size * 0.6 * lens.scale) / lens.depthOf(...point), 3.5, largest);
  const middle = lens.project(centre);
  if (!middle) return;
  for (const sight of finding.sights) drawCone(drawing, finding, sight, colour);
  pen.strokeStyle = colour;
  const seen = [
    ...new Map(finding.sights.flatMap(({ offsets }) => offsets.map((each) => [String(each), each]))).values(),
  ];
  const isCrowded = seen.length > MOST_RINGS;
  const ownRing = ringAt(centre, isCrowded ? 45 : 15) + 3;
  if (isCrowded) veilRound(drawing, middle, ownRing);
  for (const offset of seen) {
    const point = plus(centre, offset);
    const pixel = lens.project(point);
    if (!pixel) continue;
    if (isCrowded) {
      if (gapBetween(pixel, middle) < ownRing) continue;
      pen.fillStyle = colour;
      pen.strokeStyle = HALO[theme];
      pen.lineWidth = 1;
      pen.beginPath();
      pen.arc(...pixel, Math.min(3, ringAt(point) / 2), 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
      continue;
    }
    pen.globalAlpha = 0.4;
    pen.lineWidth = 1;
    trace(pen, [middle, pixel]);
    pen.stroke();
    pen.globalAlpha = 1;
    pen.lineWidth = 1.6;
    pen.beginPath();
    pen.arc(...pixel, ringAt(point), 0, 2 * Math.PI);
    // Its body is drawn at the far side of the world, so the empty ring is dashed.
    pen.setLineDash(world?.edges === 'wrap' && isOutside(point, world, finding.isGrounded) ? [3, 3] : []);
    pen.stroke();
    pen.setLineDash([]);
  }
  pen.beginPath();
  pen.arc(...middle, ownRing, 0, 2 * Math.PI);
  for (const [stroke, width] of [
    [HALO[theme], 4],
    [INK[theme], 1.6],
  ] as const) {
    pen.strokeStyle = stroke;
    pen.lineWidth = width;
    pen.stroke();
  }
}

/** Fades the crowd round the agent, so that it stands out. */
function veilRound({ pen, theme }: DrawingContext, middle: Pair, radius: number): void {
  const veil = pen.createRadialGradient(...middle, radius, ...middle, radius * 2.5);
  veil.addColorStop(0, HALO[theme]);
  veil.addColorStop(1, `${HALO[theme].slice(0, 7)}00`);
  pen.fillStyle = veil;
  pen.globalAlpha = 0.75;
  pen.beginPath();
  for (const size of [radius, radius * 2.5]) pen.arc(...middle, size, 0, 2 * Math.PI);
  pen.fill('evenodd');
  pen.globalAlpha = 1;
}

function isOutside([x, y, z]: Triple, { size }: World, isLevel: boolean): boolean {
  return Math.abs(x) > size[0] / 2 || Math.abs(z) > size[2] / 2 || (!isLevel && (y < 0 || y > size[1]));
}

/** A walker's cone is a level fan. A flier's is the fan that best faces the camera, with its rim and its whole ball. */
function drawCone(
  { pen, lens, centre }: DrawingContext,
  finding: Finding,
  { radius, angle }: SearchFinding,
  colour: string,
): void {
  const isLevel = finding.isGrounded;
  const toEye = isLevel || lens.camera.isTop ? UP : unit(minus(lens.eye, centre));
  const isAllRound = angle >= 360;
  const ahead = isAllRound && !isLevel ? across(toEye, lens.up) : finding.heading;
  const side = across(ahead, toEye);
  const half = (Math.min(angle, 360) * Math.PI) / 360;
  const arc = (middle: Triple, first: Triple, second: Triple, size: number, reach: number): (Pair | undefined)[] =>
    Array.from({ length: CORNERS + 1 }, (_, index) => {
      const turn = ((2 * index) / CORNERS - 1) * reach;
      return lens.project(
        plus(middle, plus(scaled(first, size * Math.cos(turn)), scaled(second, size * Math.sin(turn)))),
      );
    });
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = 1.3;
  trace(pen, [...(isAllRound ? [] : [lens.project(centre)]), ...arc(centre, ahead, side, radius, half)]);
  pen.closePath();
  pen.globalAlpha = 0.16 / Math.sqrt(finding.sights.length);
  pen.fill();
  pen.globalAlpha = 0.9;
  pen.stroke();
  if (!isLevel && !isAllRound) {
    const flat = across(toEye, lens.up);
    pen.globalAlpha = 0.45;
    pen.setLineDash([3, 4]);
    for (const outline of [
      arc(
        plus(centre, scaled(ahead, radius * Math.cos(half))),
        side,
        across(ahead, side),
        radius * Math.sin(half),
        Math.PI,
      ),
      arc(centre, flat, across(flat, toEye), radius, Math.PI),
    ]) {
      trace(pen, outline);
      pen.stroke();
    }
    pen.setLineDash([]);
  }
  pen.globalAlpha = 1;
}

/** Leaves out the points that are behind the camera. */
function trace(pen: CanvasRenderingContext2D, pixels: readonly (Pair | undefined)[]): void {
  pen.beginPath();
  for (const pixel of pixels) if (pixel) pen.lineTo(...pixel);
}

function unit(vector: Triple): Triple {
  return scaled(vector, 1 / (lengthOf(vector) || 1));
}

/** A unit vector at right angles to both. */
function across(a: Triple, b: Triple): Triple {
  const product = vec3.cross([0, 0, 0], a, b) as unknown as Triple;
  return lengthOf(product) > 1e-6 ? unit(product) : [1, 0, 0];
}
