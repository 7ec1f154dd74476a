import type { Triple } from '../../document/types';
import { blend, tripleAt } from '../../geometry/vectors';
import { INSTANCE, STRIDE } from '../../ir/instances';
import { stillnessOf } from '../../ir/stillness';
import { NO_GUIDES, type Guides } from '../guides';
import { isShownMesh, meshDrawing, shownMeshes } from '../meshes/prepared';
import { bodyColour, css, lightness, paletteFor, PLAYER_COLOUR, type ViewportColours } from '../palette';
import { clamp } from '../../geometry/clamp';
import { isSelected, shownIn, viewKey } from '../scene';
import { airOf, coloursOf, hazeFromAbove, skyIn } from '../sky';
import type { DrawnField, DrawnSpecies, Frame, Renderer, InstanceSample, StillScene } from '../types';
import { paintField } from './field';
import { paintMap } from './map';
import { circle, drawScenery, fillAndStroke, type Pen } from './scenery';
import { drawStrokes } from './strokes';

const TINT_LEVELS = 8;
/** Past this many in view, agents are dots. Past the second, only some are drawn. */
const GHOST_FILL = 0.3;
const MOST_DARTS = 10_000;
const MOST_DOTS = 100_000;
/** In pixels. A larger one would be seen to be a square. */
const LARGEST_DOT = 2.5;
/** A canvas fills many short paths far faster than one long one. */
const DARTS_PER_PATH = 32;
/** A dart's width for its length, and that of a bird whose wings are folded. */
const SPREAD = 0.7;
const FOLDED = 0.3;
const TRAIL_SECONDS = 0.5;
/** How far outside the picture an agent still counts as in view, for its body and its trail. */
const MARGIN_IN_BODIES = 8;
const MARGIN_PIXELS = 8;
/** A person's size is a height. From above they take up about this share of it. */
const WALKER_LENGTH = 0.35;

/** Draws the scene from above on a 2D canvas, where there is no WebGL. */
export class FlatRenderer implements Renderer {
  readonly name = '2D canvas';
  readonly isDraft = false;
  private readonly pen: Pen;
  private readonly backdrop = new OffscreenCanvas(1, 1).getContext('2d')!;
  private backdropKey = '';
  private scene: StillScene | undefined;
  private map: OffscreenCanvas | undefined;
  private fields: OffscreenCanvas[] = [];
  private guides = NO_GUIDES;
  private samples: InstanceSample[] = [];

  constructor(canvas: OffscreenCanvas) {
    this.pen = canvas.getContext('2d', { alpha: false })!;
  }

  isBusy(): boolean {
    return false;
  }

  skip(): void {}

  setScene(scene: StillScene): void {
    if (scene.ground !== this.scene?.ground) this.map = scene.ground && paintMap(scene.ground);
    this.scene = scene;
    this.backdropKey = '';
  }

  setGuides(guides: Guides): void {
    if (guides.still !== this.guides.still) this.backdropKey = '';
    this.guides = guides;
  }

  setAgents(flocks: readonly DrawnSpecies[], time: number): void {
    // With no WebGL, every instance is in memory.
    this.samples = flocks.map(({ look, instances: { floats, stride } }) => ({ look, floats: floats!, stride, time }));
  }

  setFields(fields: readonly DrawnField[]): void {
    // Fields lie between the ground and the scenery, so the backdrop is drawn again with them.
    if (fields.length + this.fields.length > 0) this.backdropKey = '';
    this.fields = fields.map((field, index) => paintField(field, this.fields[index]));
  }

  sample(): readonly InstanceSample[] {
    return this.samples;
  }

  draw(frame: Frame): void {
    const { pen, scene } = this;
    const { view, lens, player } = frame;
    if (!scene) return;
    const palette = coloursOf(scene, view.theme);
    const key = JSON.stringify([viewKey(frame), view.selection]);
    if (key !== this.backdropKey) this.drawBackdrop(scene, frame);
    this.backdropKey = key;

    fit(pen, frame);
    pen.drawImage(this.backdrop.canvas, 0, 0);
    useMetres(pen, frame);
    drawStrokes(pen, this.guides.moving, 1 / lens.scale);
    for (const sample of this.samples) this.drawFlock(sample, scene, palette, frame);
    if (!player) return;
    pen.lineWidth = 1.5 / lens.scale;
    for (const radius of [player.radius, 3 / lens.scale]) {
      pen.beginPath();
      circle(pen, player.position[0], player.position[2], radius);
      fillAndStroke(pen, css(PLAYER_COLOUR, 0.12), css(PLAYER_COLOUR));
    }
  }

  private drawBackdrop(scene: StillScene, frame: Frame): void {
    const { world, scenery } = scene;
    const sky = skyIn(scenery);
    const pen = this.backdrop;
    const { view, lens } = frame;
    const palette = coloursOf(scene, view.theme);
    const bare = sky ? palette : paletteFor(view.theme, false);
    const [width, , depth] = world.size;
    fit(pen, frame);
    pen.fillStyle = css(bare.horizon);
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    useMetres(pen, frame);
    pen.beginPath();
    pen.rect(-width / 2, -depth / 2, width, depth);
    pen.lineWidth = 1 / lens.scale;
    fillAndStroke(pen, css(bare.floor), css(bare.line, 0.6));
    if (this.map) {
      // Samples run edge to edge, so the outer half of each border pixel lies beyond the world.
      const inner = this.map.width - 1;
      pen.drawImage(this.map, 0.5, 0.5, inner, inner, -width / 2, -depth / 2, width, depth);
    }
    for (const mesh of shownMeshes(scenery, view.selection)) meshDrawing()?.drawFromAbove(pen, mesh, palette);
    for (const field of this.fields) pen.drawImage(field, -width / 2, -depth / 2, width, depth);
    for (const item of shownIn(view, scenery))
      drawScenery(pen, item, isSelected(item, view.selection), palette, 1 / lens.scale);
    if (sky) {
      const air = airOf(sky, world);
      wash(pen, scene, 'multiply', css(air.light));
      wash(pen, scene, 'source-over', css(palette.horizon, hazeFromAbove(air, world, 0)));
    }
    drawStrokes(pen, this.guides.still, 1 / lens.scale);
  }

  private drawFlock(
    { look, floats: instances, stride }: InstanceSample,
    { world, scenery }: StillScene,
    palette: ViewportColours,
    { lens, lag, view }: Frame,
  ): void {
    const { pen } = this;
    const [middleX, , middleZ] = lens.camera.target;
    const reach = look.size * MARGIN_IN_BODIES + MARGIN_PIXELS / lens.scale;
    const halfWidth = lens.width / 2 / lens.scale + reach;
    const halfDepth = lens.height / 2 / lens.scale + reach;
    const seen: number[] = [];
    for (let at = 0; at < instances.length; at += stride) {
      const isIn = Math.abs(instances[at]! - middleX) < halfWidth && Math.abs(instances[at + 2]! - middleZ) < halfDepth;
      if (isIn && instances[at + INSTANCE.id]! >= 0) seen.push(at);
    }
    const count = seen.length;
    const isDots = count > MOST_DARTS;
    const everyNth = Math.ceil(count / MOST_DOTS);
    const length = look.size * (look.body === 'walker' ? WALKER_LENGTH : 1);
    const halfOf = (scale = 1): number => Math.max(length * scale, (isDots ? 2 : 6) / lens.scale) / 2;
    const isStyled = stride >= STRIDE.styled && instances[INSTANCE.scale]! > 0;
    const air = airOf(skyIn(scenery), world);
    const hazeLevelOf = (at: number): number => (air.haze ? levelOf(hazeFromAbove(air, world, instances[at + 1]!)) : 0);
    const byShade = new Map<number, number[]>();
    for (const at of seen) {
      if (instances[at + INSTANCE.id]! % everyNth !== 0) continue;
      const shade = isStyled
        ? shadeOf(tripleAt(instances, at + INSTANCE.colour))
        : levelOf(instances[at + INSTANCE.tint]!);
      const key = shade * TINT_LEVELS + hazeLevelOf(at);
      (byShade.get(key) ?? byShade.set(key, []).get(key)!).push(at);
    }
    byShade.forEach((rows, key) => {
      const shade = Math.floor(key / TINT_LEVELS);
      const own = isStyled
        ? tripleAt(instances, rows[0]! + INSTANCE.colour)
        : blend(bodyColour(look.colour, palette), bodyColour(look.tintColour, palette), shade / (TINT_LEVELS - 1));
      const lit: Triple = [own[0] * air.light[0], own[1] * air.light[1], own[2] * air.light[2]];
      const colour = blend(lit, palette.horizon, (key % TINT_LEVELS) / (TINT_LEVELS - 1));
      pen.fillStyle = css(colour, look.ghostsOf ? GHOST_FILL : 1);
      for (let first = 0; first < rows.length; first += DARTS_PER_PATH) {
        const darts = new Path2D();
        const trails = new Path2D();
        for (const at of rows.slice(first, first + DARTS_PER_PATH)) {
          const speedX = instances[at + INSTANCE.velocity]!;
          const speedZ = instances[at + INSTANCE.velocity + 2]!;
          const x = instances[at]! - speedX * lag;
          const z = instances[at + 2]! - speedZ * lag;
          const scale = isStyled ? instances[at + INSTANCE.scale]! : 1;
          const half = halfOf(scale);
          const folded =
            look.body === 'bird' ? stillnessOf(instances, at + INSTANCE.velocity, look.body, look.size * scale) : 0;
          const width = SPREAD + (FOLDED - SPREAD) * folded;
          const dot = Math.min(half, LARGEST_DOT / lens.scale);
          if (isDots) pen.fillRect(x - dot / 2, z - dot / 2, dot, dot);
          else
            addDart(
              darts,
              x,
              z,
              instances[at + INSTANCE.facingX]! * half,
              instances[at + INSTANCE.facingZ]! * half,
              width,
            );
          if (!view.trails) continue;
          trails.moveTo(x, z);
          trails.lineTo(x - speedX * TRAIL_SECONDS, z - speedZ * TRAIL_SECONDS);
        }
        pen.strokeStyle = css(colour, 0.25);
        pen.lineWidth = halfOf() * 0.4;
        pen.stroke(trails);
        // A map is both light and dark, so there each agent has a rim.
        const rim = lightness(colour) < 0.5 ? '#fff9' : '#0008';
        pen.strokeStyle = look.ghostsOf ? css(colour, 0.8) : rim;
        pen.lineWidth = (look.ghostsOf ? 1 : 1.4) / lens.scale;
        if (look.ghostsOf || this.map || air.haze || scenery.some(isShownMesh)) pen.stroke(darts);
        pen.fill(darts);
      }
    });
  }
}

/** Lays a colour over the whole world. */
function wash(pen: Pen, { world: { size } }: StillScene, operation: GlobalCompositeOperation, colour: string): void {
  pen.globalCompositeOperation = operation;
  pen.fillStyle = colour;
  pen.fillRect(-size[0] / 2, -size[2] / 2, size[0], size[2]);
  pen.globalCompositeOperation = 'source-over';
}

function levelOf(share: number): number {
  return Math.round(clamp(share, 0, 1) * (TINT_LEVELS - 1));
}

/** Agents of nearly one colour are filled together. */
function shadeOf(colour: readonly number[]): number {
  return colour.reduce((shade, part) => shade * TINT_LEVELS + levelOf(part), 0);
}

function addDart(path: Path2D, x: number, z: number, aheadX: number, aheadZ: number, width: number): void {
  path.moveTo(x + aheadX, z + aheadZ);
  path.lineTo(x - aheadX - aheadZ * width, z - aheadZ + aheadX * width);
  path.lineTo(x - aheadX * 0.5, z - aheadZ * 0.5);
  path.lineTo(x - aheadX + aheadZ * width, z - aheadZ - aheadX * width);
}

function fit(pen: Pen, { view }: Frame): void {
  const width = Math.ceil(view.width * view.pixelRatio);
  const height = Math.ceil(view.height * view.pixelRatio);
  if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
  pen.resetTransform();
}

function useMetres(pen: Pen, { view, lens }: Frame): void {
  const scale = lens.scale * view.pixelRatio;
  const [x, , z] = lens.camera.target;
  pen.setTransform(scale, 0, 0, scale, pen.canvas.width / 2 - x * scale, pen.canvas.height / 2 - z * scale);
}
