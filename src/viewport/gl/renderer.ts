import type { Regl } from 'regl';
import type { Triple } from '../../document/types';
import { extentOf } from '../camera';
import { NO_GUIDES, type Guides } from '../guides';
import { PLAYER_COLOUR } from '../palette';
import { isSelected, viewKey } from '../scene';
import { airOf, coloursOf, skyIn } from '../sky';
import type { DrawnField, DrawnSpecies, Frame, Renderer, InstanceSample, StillScene } from '../types';
import { openRegl, resume } from './adapter';
import { Backdrop } from './backdrop';
import { command, SEE_THROUGH, square, type Draw, type Values } from './commands';
import { Fences } from './fences';
import { FieldRenderer } from './fields';
import { AgentRenderer } from './agents';
import { HARDWARE, Quality, SOFTWARE } from './quality';
import { Strokes } from './strokes';

/** Draws with regl, on the context that the GPU back end also uses. */
export class GlRenderer implements Renderer {
  private readonly regl: Regl;
  private readonly backdrop: Backdrop;
  private readonly agents: AgentRenderer;
  private readonly fields: FieldRenderer;
  private readonly fences: Fences;
  private readonly quality: Quality;
  private readonly square: Partial<Values>;
  private readonly drawPlayer: Draw;
  private readonly strokes: Record<keyof Guides, Strokes>;
  private guides = NO_GUIDES;
  private scene: StillScene | undefined;
  private scenes = 0;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly name: string,
    isSoftware: boolean,
  ) {
    const regl = (this.regl = openRegl(gl));
    this.backdrop = new Backdrop(regl, !isSoftware);
    this.agents = new AgentRenderer(regl, isSoftware ? SOFTWARE : HARDWARE);
    this.fields = new FieldRenderer(regl);
    this.fences = new Fences(gl);
    this.quality = new Quality(isSoftware);
    this.square = square(regl);
    this.strokes = { still: new Strokes(regl, 0), moving: new Strokes(regl, 0.3) };
    this.drawPlayer = command(regl, ['player.vert'], ['player.frag'], { ...SEE_THROUGH, depth: { enable: false } });
  }

  get isDraft(): boolean {
    return this.quality.isDraft;
  }

  isBusy(): boolean {
    return this.fences.pending() > 1;
  }

  skip(): void {
    this.fences.mark();
  }

  setScene(scene: StillScene): void {
    resume(this.regl);
    this.backdrop.setScene(scene);
    this.scene = scene;
    this.scenes++;
  }

  setGuides(guides: Guides): void {
    if (guides.still !== this.guides.still) this.scenes++;
    this.guides = guides;
  }

  setAgents(flocks: readonly DrawnSpecies[], time: number): void {
    this.agents.set(flocks, time);
  }

  setFields(fields: readonly DrawnField[]): void {
    this.fields.set(fields);
  }

  sample(): readonly InstanceSample[] {
    return this.agents.sample();
  }

  draw(frame: Frame): void {
    const { gl, scene, backdrop, quality } = this;
    const { view, lens, player } = frame;
    if (!scene) return;
    const pixelRatio = quality.pixelRatio(view, frame.isPlaying);
    const width = Math.round(view.width * pixelRatio);
    const height = Math.round(view.height * pixelRatio);
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    resume(this.regl);

    const shared = this.sharedValues(scene, frame);
    const selected = scene.scenery.flatMap((item, index) => (isSelected(item, view.selection) ? [index] : []));
    const key = JSON.stringify([this.scenes, viewKey(frame), selected]);
    const wanted = quality.backdrop(key, view);
    if (wanted) {
      backdrop.paint(scene, frame, shared, wanted);
      this.strokes.still.draw(this.guides.still, { ...shared, framebuffer: backdrop.picture.framebuffer }, view);
    }
    backdrop.show(shared);
    const uniforms = { ...shared, backdrop: backdrop.picture.colour, heights: backdrop.land.heights };
    this.fields.draw({ ...uniforms, backdropDepth: backdrop.picture.depth }, lens, scene.ground !== undefined);
    this.strokes.moving.draw(this.guides.moving, shared, view);
    this.agents.draw(frame, uniforms, pixelRatio);
    if (player) {
      const axes: [Triple, Triple] = scene.isGrounded ? [[1, 0, 0], [0, 0, 1]] : [lens.right, lens.up]; // prettier-ignore
      const [across, down] = axes.map((axis) => axis.map((part) => part * player.radius));
      this.drawPlayer({ ...shared, ...this.square, centre: player.position, across, down, colour: PLAYER_COLOUR });
    }
    this.fences.mark();
  }

  private sharedValues(scene: StillScene, { view, lens, time }: Frame): Values {
    const { world, scenery } = scene;
    const { zenith, horizon, floor, line } = coloursOf(scene, view.theme);
    const { setting, haze, light } = airOf(skyIn(scenery), world);
    return {
      skySetting: setting,
      haze,
      skyLight: light,
      hazeTop: world.dimensions === 2 ? 0 : world.size[1],
      framebuffer: null,
      viewProjection: Float32Array.from(lens.viewProjection),
      eye: lens.eye,
      perspective: +!lens.camera.isTop,
      canvasSize: [this.gl.drawingBufferWidth, this.gl.drawingBufferHeight],
      worldSize: world.size,
      extent: extentOf(world),
      // Ripples would go ragged once a float could no longer hold the time finely.
      time: time % 3600,
      zenith,
      horizon,
      floorColour: floor,
      lineColour: line,
    };
  }
}
