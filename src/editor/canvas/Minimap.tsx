import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { errorsIn } from '../../document/problems';
import type { Pair } from '../../document/types';
import { categoryColour } from '../appearance';
import { boundsOf, centreOf, overlap, type Rectangle } from './geometry';
import { contextOf, MINIMAP } from './surface';
import type { GraphView } from './view';

const { width: WIDTH, height: HEIGHT } = MINIMAP;

function mappingOf(bounds: Rectangle): { scale: number; origin: Pair } {
  const scale = Math.min((WIDTH - 20) / bounds.width, (HEIGHT - 20) / bounds.height);
  const [x, y] = centreOf(bounds);
  return { scale, origin: [x - WIDTH / 2 / scale, y - HEIGHT / 2 / scale] };
}

function paintMap(canvas: HTMLCanvasElement, view: GraphView): void {
  const scene = view.scene.peek();
  const bounds = boundsOf(scene.boxes);
  const { visible } = view.surface;
  const palette = view.palette.peek();
  const coversSelection = view.selectedNodes.some(({ box }) => overlap(box, view.surface.underMinimap));
  canvas.hidden = (view.isAllInView || coversSelection) && !canvas.matches(':active');
  if (!bounds || canvas.hidden) return;
  canvas.width = WIDTH * devicePixelRatio;
  canvas.height = HEIGHT * devicePixelRatio;
  const context = contextOf(canvas);
  const { scale, origin } = mappingOf(bounds);
  context.scale(scale * devicePixelRatio, scale * devicePixelRatio);
  context.translate(-origin[0], -origin[1]);
  const fill = ({ x, y, width, height }: Rectangle, colour: string): void => {
    context.fillStyle = colour;
    context.fillRect(x, y, width, height);
  };
  for (const { box } of scene.annotations) fill(box, `${palette.label}33`);
  for (const { box, category, problems } of scene.nodes.values()) {
    const alarm = errorsIn(problems).length > 0 ? palette.danger : palette.warning;
    fill(box, problems.length > 0 ? alarm : `${categoryColour(category, palette.theme)}bb`);
  }
  fill(visible, `${palette.accent}1c`);
  context.strokeStyle = palette.accent;
  context.lineWidth = 1 / scale;
  context.strokeRect(visible.x, visible.y, visible.width, visible.height);
}

/** The whole graph in small, shown while some of it is out of view. Pressing or dragging in it goes there. */
export function Minimap({ view }: { view: GraphView }): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => view.paints.subscribe(() => paintMap(ref.current!, view)), [view]);
  const travel = (event: PointerEvent): void => {
    const bounds = boundsOf(view.scene.peek().boxes);
    if (event.buttons !== 1 || !bounds) return;
    const { scale, origin } = mappingOf(bounds);
    ref.current!.setPointerCapture(event.pointerId);
    view.look((surface) => surface.centreOn([origin[0] + event.offsetX / scale, origin[1] + event.offsetY / scale]));
  };
  const style = { width: WIDTH, height: HEIGHT };
  return (
    <canvas
      ref={ref}
      class="canvas-minimap"
      role="img"
      aria-label="Minimap"
      hidden
      style={style}
      onPointerDown={travel}
      onPointerMove={travel}
    />
  );
}
