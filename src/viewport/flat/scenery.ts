import type { Pair } from '../../document/types';
import { shapeOf } from '../../geometry/solids';
import { plus, yawed } from '../../geometry/vectors';
import { solidsShownBy, type Solid, type Street, type Town } from '../../ir/scene';
import { css, MEASURE_COLOUR, solidColour, SPAWN_COLOUR, TARGET_COLOUR, type ViewportColours } from '../palette';
import { GRAVEL } from '../shapes/bridges';
import { coloursOf } from '../shapes/buildings';
import type { Batch } from '../shapes/mesh';
import { PAVEMENT, PAVEMENT_SPREAD, ROADWAY, ROADWAY_SHARE } from '../shapes/streets';
import { placeTrees } from '../shapes/trees';
import type { PlacedScenery } from '../types';

export type Pen = OffscreenCanvasRenderingContext2D;

export function circle(pen: Pen, x: number, z: number, radius: number): void {
  pen.moveTo(x + Math.abs(radius), z);
  pen.arc(x, z, Math.abs(radius), 0, Math.PI * 2);
}

export function fillAndStroke(pen: Pen, fill: string, stroke: string): void {
  pen.fillStyle = fill;
  pen.strokeStyle = stroke;
  pen.fill();
  pen.stroke();
}

function footprint(pen: Pen, solid: Solid): void {
  const { corners, radius } = shapeOf(solid).footprint();
  if (corners.length > 1) trace(pen, corners);
  else circle(pen, ...corners[0]!, radius);
}

function trace(pen: Pen, outline: readonly Pair[], isOpen = false): void {
  outline.forEach(([x, z], at) => (at === 0 ? pen.moveTo(x, z) : pen.lineTo(x, z)));
  if (!isOpen) pen.closePath();
}

/** Draws in metres. `pixel` is the metres in a CSS pixel. */
export function drawScenery(
  pen: Pen,
  item: PlacedScenery,
  isSelected: boolean,
  palette: ViewportColours,
  pixel: number,
): void {
  pen.beginPath();
  pen.lineWidth = pixel * (isSelected ? 2.5 : 1.5);
  if (item.kind === 'solid' || item.kind === 'solids' || item.kind === 'prism') {
    if (item.kind === 'prism') trace(pen, item.prism.outline);
    else for (const solid of solidsShownBy(item)) footprint(pen, solid);
    // The fill covers the inner half of the stroke, and with it the seams between the solids of a wall.
    pen.fillStyle = css(solidColour(item.colour, palette));
    pen.strokeStyle = css(isSelected ? palette.accent : palette.line);
    pen.lineWidth *= 2;
    pen.stroke();
    pen.fill();
  } else if (item.kind === 'spawn' && isSelected) {
    footprint(pen, item.region);
    fillAndStroke(pen, css(SPAWN_COLOUR, 0.15), css(SPAWN_COLOUR));
  } else if (item.kind === 'target') {
    circle(pen, item.position[0], item.position[2], pixel * 6);
    fillAndStroke(pen, css(TARGET_COLOUR), '#5c3d00');
  } else if (item.kind === 'path') {
    for (const [x, , z] of item.points) pen.lineTo(x, z);
    if (item.closed) pen.closePath();
    pen.lineJoin = pen.lineCap = 'round';
    pen.strokeStyle = css(palette.accent);
    pen.stroke();
    pen.lineWidth = item.width;
    pen.strokeStyle = css(palette.accent, 0.18);
    pen.stroke();
  } else if (item.kind === 'outline') {
    trace(pen, item.outline, item.isOpen);
    pen.strokeStyle = css(isSelected ? palette.accent : item.measures ? MEASURE_COLOUR : SPAWN_COLOUR);
    pen.stroke();
  } else if (item.kind === 'trees') {
    drawTrees(pen, placeTrees(item.trees.table, item.species), pixel);
  } else if (item.kind === 'town') {
    drawTown(pen, item.town);
  } else if (item.kind === 'bridges') {
    pen.lineJoin = 'round';
    pen.lineCap = 'butt';
    for (const bridge of item.bridges.streets) strokeStreet(pen, bridge, bridge.width + 0.8, PARAPET);
    for (const bridge of item.bridges.streets)
      strokeStreet(pen, bridge, bridge.width, css([GRAVEL[0], GRAVEL[1], GRAVEL[2]]));
  }
}

const SHADE = '#0003';
const PARAPET = '#6f6656';

function drawTrees(pen: Pen, batches: readonly Batch[], pixel: number): void {
  for (const { position, scale, colour } of batches.flatMap(({ placements }) => placements)) {
    const radius = scale[0] * 0.24;
    const disc = (shift: number, size: number, fill: string): void => {
      pen.beginPath();
      circle(pen, position[0] + shift * radius, position[2] - shift * radius * 0.4, radius * size);
      pen.fillStyle = fill;
      pen.fill();
    };
    const isLarge = radius > pixel * 2;
    if (isLarge) disc(0.45, 1, SHADE);
    disc(0, 1, css(colour));
    if (isLarge) disc(-0.3, 0.55, '#ffffc82a');
  }
}

function strokeStreet(pen: Pen, { points }: Street, width: number, colour: string): void {
  pen.beginPath();
  for (const [x, , z] of points) pen.lineTo(x, z);
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

function drawTown(pen: Pen, { streets, buildings }: Town): void {
  pen.lineJoin = 'round';
  pen.lineCap = 'butt';
  for (const street of streets) if (street.isBridge) strokeStreet(pen, street, street.width + 2.4, PARAPET);
  pen.lineCap = 'round';
  for (const [[red, green, blue], share, spread] of [
    [PAVEMENT, 1, PAVEMENT_SPREAD],
    [ROADWAY, ROADWAY_SHARE, 0],
  ] as const) {
    for (const street of streets) strokeStreet(pen, street, street.width * share + spread * 2, css([red, green, blue]));
  }
  const fill = (solid: Solid, colour: string): void => {
    pen.beginPath();
    footprint(pen, solid);
    pen.fillStyle = colour;
    pen.fill();
  };
  for (const { centre, half, ...rest } of buildings)
    fill({ ...rest, half, centre: [centre[0] + half[1] * 0.25, 0, centre[2] - half[1] * 0.1] }, SHADE);
  for (const building of buildings) {
    const { half, yaw = 0, roof } = building;
    fill(building, css(coloursOf(building).roof));
    // The half of a pitched roof that faces away from the sun, which is in the west.
    const centre = plus(building.centre, yawed([0, 0, (half[2] / 2) * (Math.sin(yaw) < 0 ? -1 : 1)], yaw));
    if (roof !== 'flat') fill({ ...building, centre, half: [half[0], 0, half[2] / 2] }, SHADE);
  }
}
