import { boundsOf, grown, overlap, type Rectangle } from './geometry';
import { LEGIBLE_SCALE } from './palette';
import type { Part } from './parts';
import type { CanvasScene } from './scene';
import type { Surface } from './surface';

/** A note or a frame this near to a part is about it. */
const NOTE_REACH = 60;
const LEAST_WHOLE_SCALE = 0.7;
/** Room for the heading that a part has from far out. */
export const HEADING_HEIGHT = 44;

function boundsOfWhole(scene: CanvasScene): Rectangle {
  return boundsOf(scene.boxes) ?? { x: 0, y: 0, width: 1, height: 1 };
}

export function isWholeLegible(surface: Surface, scene: CanvasScene): boolean {
  return surface.scaleToFit(boundsOfWhole(scene)) >= LEGIBLE_SCALE;
}

export function frameWhole(surface: Surface, scene: CanvasScene): void {
  const bounds = boundsOfWhole(scene);
  const heading = scene.zones.length > 0 && !isWholeLegible(surface, scene) ? HEADING_HEIGHT : 0;
  surface.fit({ ...bounds, y: bounds.y - heading, height: bounds.height + heading });
}

/** Shows a part with its notes, or as much round its head as can be read. One that was asked for may be a little smaller. */
export function framePart(surface: Surface, scene: CanvasScene, { head, members, own }: Part, isAsked: boolean): void {
  const boundsRound = (ids: Iterable<string>): Rectangle => {
    const nodes = boundsOf([...ids].map((id) => scene.nodes.get(id)!.box))!;
    const notes = scene.annotations.map(({ box }) => box).filter((box) => overlap(box, grown(nodes, NOTE_REACH)));
    return boundsOf([nodes, ...notes])!;
  };
  const all = boundsRound(members);
  const isMostlyOwn = own.length * 2 >= members.size;
  const bounds = surface.scaleToFit(all) < LEGIBLE_SCALE && isMostlyOwn ? boundsRound(own) : all;
  const isShownWhole = isAsked && surface.scaleToFit(bounds) >= LEAST_WHOLE_SCALE;
  surface.fitAround(bounds, scene.nodes.get(head)!.box, isShownWhole ? LEAST_WHOLE_SCALE : LEGIBLE_SCALE);
}
