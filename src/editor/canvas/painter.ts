import type { OutputFacts } from '../../compiler/build';
import type { Pair } from '../../document/types';
import type { Emphasis } from './emphasis';
import { grown, overlap, type Rectangle } from './geometry';
import type { Readouts } from './handle';
import { paintAnnotation, paintGrid, paintMarquee, paintWire, paintZones } from './paint';
import { paintNode } from './paint-node';
import { alarmColour, LEGIBLE_SCALE, type CanvasColours } from './palette';
import { paintReadouts } from './readouts';
import { pathOf, type Port, type CanvasScene, type SceneNode, type SceneWire } from './scene';
import { severityAt } from './shape';
import { contextOf, type Surface } from './surface';
import { mayEnter } from './wire-path';

/** What a drag shows until it is dropped. */
export interface Preview {
  /** If given, only these nodes and their wires move. */
  readonly moving?: ReadonlySet<SceneNode>;
  readonly marquee?: Rectangle;
  readonly wire?: { readonly from: Pair; readonly to: Pair; readonly facts: OutputFacts; readonly isRefused: boolean };
  readonly fits?: (port: Port) => boolean;
  readonly liftedWire?: SceneWire;
  readonly insertOn?: SceneWire;
}

/** All that one frame shows. */
export interface Picture {
  readonly scene: CanvasScene;
  readonly palette: CanvasColours;
  readonly selection: ReadonlySet<string>;
  readonly marks: ReadonlySet<string>;
  readonly emphasis: Emphasis;
  readonly showingAll: ReadonlySet<string>;
  readonly preview: Preview;
  readonly thumbnails: ReadonlyMap<string, ImageBitmap>;
}

/** The opacity of what stands back. */
const FADED = 0.35;

type Layer = 'whole' | 'still' | 'moving';

/** Draws through litegraph's hooks. During a drag, what stands still is drawn once and then copied. */
export class Painter {
  readouts: Readouts | undefined;
  private readonly backdrop = document.createElement('canvas');
  private backdropOf: readonly unknown[] = [];

  constructor(private readonly surface: Surface) {}

  paint(picture: Picture): void {
    const { surface, backdrop } = this;
    const { palette, preview } = picture;
    if (surface.width < 1 || surface.height < 1) return;
    if (!preview.moving) return this.paintLayer(picture, 'whole');
    const { offset, scale } = surface.ds;
    const state = [
      picture.emphasis,
      palette,
      preview.moving,
      preview.insertOn,
      offset,
      scale,
      surface.width,
      surface.height,
    ];
    if (state.some((part, index) => part !== this.backdropOf[index])) {
      this.backdropOf = state;
      this.paintLayer(picture, 'still');
      backdrop.width = surface.canvas.width;
      backdrop.height = surface.canvas.height;
      contextOf(backdrop).drawImage(surface.canvas, 0, 0);
    }
    this.paintLayer(picture, 'moving');
  }

  private paintLayer(picture: Picture, layer: Layer): void {
    const { scene, palette, selection, marks, showingAll, preview, thumbnails } = picture;
    const { litNodes, litWires, faded } = picture.emphasis;
    const { surface } = this;
    const { scale } = surface.ds;
    const belongs = (...nodes: SceneNode[]): boolean =>
      layer === 'whole' || nodes.some((node) => preview.moving!.has(node)) === (layer === 'moving');

    surface.onDrawBackground = (context) => {
      const { visible } = surface;
      if (layer === 'moving') {
        context.save();
        context.resetTransform();
        context.drawImage(this.backdrop, 0, 0);
        return context.restore();
      }
      paintGrid(context, visible, scale, palette);
      if (scale < LEGIBLE_SCALE - 0.1) paintZones(context, scene, scale, palette);
      for (const annotation of scene.annotations) {
        if (overlap(annotation.box, visible)) paintAnnotation(context, annotation, palette, marks.has(annotation.key));
      }
    };
    // litegraph leaves a wire out when its ports are out of view, though its way round may not be.
    surface.drawConnections = (context) => {
      const visible = grown(surface.visible, 4);
      for (const wire of [...[...scene.wires.values()].filter((each) => !litWires.has(each)), ...litWires]) {
        if (wire === preview.liftedWire || !belongs(wire.from, wire.to)) continue;
        const path = pathOf(wire);
        if (!mayEnter(path, visible)) continue;
        const alarm = alarmColour(severityAt(wire.to.problems, wire.end.input), palette);
        const isMarked = wire === preview.insertOn || marks.has(wire.key);
        const own = wire.facts.type === 'vec3' ? this.readouts?.colourOf(wire.from.nodeId) : undefined;
        const colour = isMarked ? palette.accent : (alarm ?? own);
        const isLit = litWires.has(wire);
        const isFaded = faded.has(wire.from.nodeId) || faded.has(wire.to.nodeId);
        const standsBack = !isLit && !isMarked && (isFaded || litWires.size > 0);
        const opacity = wire.from.data.muted ? 0.25 : standsBack ? FADED : 1;
        paintWire(context, path, { palette, scale, colour, facts: wire.facts, isLit, opacity });
      }
    };
    surface.drawNode = (drawn, context) => {
      const node = drawn as SceneNode;
      if (!belongs(node)) return;
      const look = {
        palette,
        scale,
        isSelected: selection.has(node.nodeId),
        isLit: litNodes.has(node.nodeId),
        opacity: faded.has(node.nodeId) && !preview.fits ? FADED : 1,
        showsAll: showingAll.has(node.nodeId),
        colour: this.readouts?.colourOf(node.nodeId),
        fits: preview.fits,
        thumbnail: thumbnails.get(node.key),
      };
      paintNode(context, node, look);
    };
    surface.onDrawForeground = (context) => {
      const { marquee, wire } = preview;
      if (this.readouts) {
        const shown = [...scene.nodes.values()].filter((node) => belongs(node) && overlap(node.box, surface.visible));
        paintReadouts(context, shown, this.readouts, { palette, scale });
      }
      if (marquee) paintMarquee(context, marquee, scale, palette);
      if (!wire || layer === 'still') return;
      const colour = wire.isRefused ? palette.danger : undefined;
      paintWire(context, wire, { palette, scale, colour, facts: wire.facts });
    };
    surface.paint();
  }
}
