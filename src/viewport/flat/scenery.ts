import { solidsShownBy, type Solid } from '../../ir/scene';
import { css, solidColour, SPAWN_COLOUR, TARGET_COLOUR, type Palette } from '../palette';
import type { PlacedScenery } from '../types';

export type Pen = OffscreenCanvasRenderingContext2D;

export function circle(pen: Pen, x: number, z: number, radius: number): void {
  pen.moveTo(x + Math.abs(radius), z);
  pen.arc(x, z, Math.abs(radius), 0, Math.PI * 2);
}

export function fillAndStroke(pen: Pen, fill: string, stroke: string): void {
  [pen.fillStyle, pen.strokeStyle] = [fill, stroke];
  pen.fill();
  pen.stroke();
}

function footprint(pen: Pen, { shape, centre: [x, , z], half, yaw = 0 }: Solid): void {
  pen.save();
  pen.translate(x, z);
  pen.rotate(-yaw);
  if (shape === 'box') pen.rect(-half[0], -half[2], half[0] * 2, half[2] * 2);
  else circle(pen, 0, 0, half[0]);
  pen.restore();
}

/** Draws in metres. `pixel` is the metres in a CSS pixel. */
export function drawScenery(pen: Pen, item: PlacedScenery, isSelected: boolean, palette: Palette, pixel: number): void {
  pen.beginPath();
  pen.lineWidth = pixel * (isSelected ? 2.5 : 1.5);
  if (item.kind === 'solid' || item.kind === 'solids') {
    for (const solid of solidsShownBy(item)) footprint(pen, solid);
    // The fill covers the inner half of the stroke, and with it the seams between the solids of a wall.
    [pen.fillStyle, pen.strokeStyle] = [
      css(solidColour(item.colour, palette)),
      css(isSelected ? palette.accent : palette.line),
    ];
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
    [pen.lineWidth, pen.strokeStyle] = [item.width, css(palette.accent, 0.18)];
    pen.stroke();
  } else if (item.kind === 'trees') {
    const { table } = item.trees;
    for (let at = 0; at < table.length; at += 4) {
      pen.beginPath();
      circle(pen, table[at]!, table[at + 2]!, table[at + 3]! * 0.22);
      fillAndStroke(pen, '#3a6b38', '#27482a');
    }
  }
}
