import { mat4 } from 'gl-matrix';
import type { Regl, Texture2D } from 'regl';
import type { Triple } from '../../document/types';
import { cross } from '../../geometry/vectors';
import { DISTANCE_PER_SPAN, extentOf, type Lens } from '../camera';
import type { GlMeshes } from '../meshes/gl-meshes';
import { isSunkenMesh, meshDrawing, shownMeshes } from '../meshes/prepared';
import { shownIn } from '../scene';
import { LINE_LAYOUT, Marks } from '../shapes/marks';
import { MESH_LAYOUT } from '../shapes/mesh';
import { chance } from '../shapes/noise';
import { placeTreesAndTowns, placeSolids } from '../shapes/props';
import { placeTrees } from '../shapes/trees';
import { coloursOf, skyIn } from '../sky';
import type { Frame, StillScene, View } from '../types';
import { RenderTarget } from './adapter';
import { command, SEE_THROUGH, square, SUN, Vertices, type Draw, type Values } from './commands';
import { Land } from './land';
import { Props } from './props';

const NOISE_SIDE = 128;
const SHADOW_SIDE = 2048;
const BLANK_SHADOW_SIDE = 4;
const NO_MIRROR = -1e9;
/** The triangles that a forest of a user's model may take. */
const MODEL_TRIANGLES = { hardware: 8e6, software: 4e5 };

export interface BackdropQuality {
  /** Its pixels for each CSS pixel. */
  readonly scale: number;
  /** Whether to leave out what a slow machine cannot redraw while the camera moves. */
  readonly isRough: boolean;
}

/** All that stands still. It is drawn once into a texture, which each frame then only copies. */
export class Backdrop {
  readonly picture: RenderTarget;
  readonly land: Land;
  private readonly props: Props;
  private readonly sun: RenderTarget;
  private readonly mirror: RenderTarget;
  private readonly noise: Texture2D;
  private readonly lines: Vertices;
  private readonly surfaces: Vertices;
  private readonly square: Partial<Values>;
  private readonly draws: Record<'sky' | 'floor' | 'glassFloor' | 'surfaces' | 'lines' | 'copy', Draw>;
  private meshes: GlMeshes | undefined;
  private scene: StillScene | undefined;
  /** What the trees and towns were placed from. */
  private placedFrom: unknown[] = [];
  private marksKey = '';
  private wasFinal = false;
  private sunProjection: mat4 | undefined;
  private areShadowsStale = true;
  /** False until the first picture that is not rough, so that a slow machine shows its first flock sooner. */
  private wantsShadows = false;
  private mirrorLevel = NO_MIRROR;

  /** Still water is part of the picture. With ripples, it is drawn again over each frame. */
  constructor(
    private readonly regl: Regl,
    private readonly hasRipples: boolean,
  ) {
    this.picture = new RenderTarget(regl);
    this.sun = new RenderTarget(regl);
    this.mirror = new RenderTarget(regl);
    this.land = new Land(regl);
    this.props = new Props(regl, MODEL_TRIANGLES[hasRipples ? 'hardware' : 'software']);
    this.square = square(regl);
    this.lines = new Vertices(regl, LINE_LAYOUT);
    this.surfaces = new Vertices(regl, MESH_LAYOUT);
    const data = new Uint8Array(NOISE_SIDE * NOISE_SIDE * 4).map((_, index) => chance(index, 0) * 256);
    this.noise = regl.texture({ data, radius: NOISE_SIDE, wrap: 'repeat', min: 'linear', mag: 'linear' });
    const floor = (mask: boolean): Draw =>
      command(regl, ['floor.vert'], ['noise', 'sunlight', 'floor.frag'], {
        cull: { enable: true },
        depth: { mask },
        polygonOffset: { enable: true, offset: { factor: 1, units: 4 } },
      });
    this.draws = {
      sky: command(regl, ['cover.vert'], ['noise', 'sky.frag'], { depth: { mask: false, func: '<=' } }),
      floor: floor(true),
      glassFloor: floor(false),
      surfaces: command(regl, ['translucent.vert'], ['translucent.frag'], SEE_THROUGH),
      lines: command(regl, ['segment', 'line.vert'], ['translucent.frag'], SEE_THROUGH),
      copy: command(regl, ['cover.vert'], ['copy.frag'], { depth: { func: 'always' } }),
    };
  }

  setScene(scene: StillScene): void {
    const { ground, world, scenery } = scene;
    const before = this.scene;
    const isOtherLand = !before || ground !== before.ground || world.edges !== before.world.edges;
    const woods = scenery.filter((item) => item.kind === 'trees');
    const placedFrom = [
      ...woods.flatMap(({ trees, species, model }) => [trees, species, model.data]),
      ...scenery.flatMap((item) => (item.kind === 'town' ? [item.town] : [])),
      ...scenery.flatMap((item) => (item.kind === 'bridges' ? [item.bridges] : [])),
    ];
    if (isOtherLand) this.land.set(ground, world);
    if (
      isOtherLand ||
      placedFrom.length !== this.placedFrom.length ||
      placedFrom.some((part, at) => part !== this.placedFrom[at])
    ) {
      const wood = woods.find(({ trees }) => trees.table.length > 0);
      const outlying = wood && this.land.landscape?.outlyingTrees(wood.trees.table[3]!);
      const placed = scenery.flatMap((item) => placeTreesAndTowns(item, ground));
      this.props.set('treesAndTowns', placed);
      this.props.set('outlying', outlying ? placeTrees(outlying, wood?.species) : []);
    }
    this.scene = scene;
    this.placedFrom = placedFrom;
    this.marksKey = '';
    this.areShadowsStale = true;
    if (String(world.size) !== String(before?.world.size) || !ground !== !before?.ground)
      this.sunProjection = undefined;
  }

  paint(scene: StillScene, { view, lens }: Frame, shared: Values, { scale, isRough }: BackdropQuality): void {
    const { regl, picture, draws } = this;
    this.placeMarks(scene, view);
    this.wantsShadows ||= !isRough;
    if (!this.sunProjection || (this.areShadowsStale && !isRough)) this.castShadows(scene, shared);
    const lighting = {
      ...shared,
      noise: this.noise,
      sunDepth: this.sun.depth,
      sunProjection: this.sunProjection,
      cloudiness: +(scene.ground !== undefined || skyIn(scene.scenery) !== undefined),
      // The light on a sea bed must not jump each time that the picture is painted.
      time: 0,
    };
    const level = isRough || lens.camera.isTop ? undefined : this.land.landscape?.climate.waterLevel;
    this.mirrorLevel = level ?? NO_MIRROR;
    if (level !== undefined) this.reflect(level, lens, lighting, scale / 2);

    picture.resize(view.width * scale, view.height * scale);
    const values: Values = { ...lighting, framebuffer: picture.framebuffer };
    regl.clear({ framebuffer: picture.framebuffer, depth: 1 });
    const drawSky = (): void => draws.sky({ ...values, ...this.square, screenToDirection: screenToDirection(lens, 1) });
    // A level may have parts below the floor, which then lies behind everything.
    const isFloorBehind = !scene.ground && scene.scenery.some(isSunkenMesh);
    if (isFloorBehind) {
      drawSky();
      draws.glassFloor({ ...values, ...this.square });
    }
    this.props.draw('colour', isRough ? ['solids', 'treesAndTowns'] : ['solids', 'treesAndTowns', 'outlying'], values);
    this.meshes?.draw('colour', values);
    this.land.draw(values, isRough);
    // Fliers in an open world may pass below the floor, and must still be seen there.
    const isGlass = scene.world.edges === 'open' && !scene.isGrounded;
    if (!isFloorBehind) {
      if (!scene.ground && !isGlass) draws.floor({ ...values, ...this.square });
      drawSky();
      if (!scene.ground && isGlass) draws.glassFloor({ ...values, ...this.square });
    }
    this.drawWater({ ...values, canvasSize: [view.width * scale, view.height * scale] }, isRough);
    this.meshes?.draw('glass', values);
    draws.surfaces({ ...values, ...this.surfaces.attributes, count: this.surfaces.count });
    draws.lines({ ...values, ...this.lines.attributes, count: this.lines.count, viewSize: [view.width, view.height] });
  }

  /** Copies the picture and its depth to the canvas, and adds the water if it ripples. */
  show(shared: Values): void {
    const { picture } = this;
    this.draws.copy({ ...shared, ...this.square, backdrop: picture.colour, backdropDepth: picture.depth });
    if (this.hasRipples) this.drawWater(shared, false);
  }

  private drawWater(values: Values, isRough: boolean): void {
    const { noise, mirror, mirrorLevel } = this;
    this.land.drawWater({ ...values, noise, mirror: mirror.colour, mirrorLevel }, isRough);
  }

  private placeMarks(whole: StillScene, view: View): void {
    const { theme, selection, isFinal = false } = view;
    const key = JSON.stringify([theme, selection, isFinal]);
    if (key === this.marksKey) return;
    this.areShadowsStale ||= isFinal !== this.wasFinal;
    this.marksKey = key;
    this.wasFinal = isFinal;
    const scene = { ...whole, scenery: shownIn(view, whole.scenery) };
    const palette = coloursOf(scene, theme);
    const marks = new Marks(scene, palette, selection);
    this.props.set('solids', placeSolids(scene, palette, selection));
    const drawing = meshDrawing();
    this.meshes ??= drawing && new drawing.GlMeshes(this.regl);
    this.meshes?.set(shownMeshes(scene.scenery, selection), palette.accent);
    this.lines.fill(marks.lines);
    this.surfaces.fill(marks.surfaces.floats);
  }

  private castShadows({ world, ground }: StillScene, shared: Values): void {
    const reach = Math.max(extentOf(world), world.size[1]) * (ground ? 1.15 : 1);
    const from = mat4.lookAt(mat4.create(), SUN, [0, 0, 0], [0, 1, 0]);
    const box = mat4.ortho(mat4.create(), -reach, reach, -reach * 0.75, reach * 0.9, -reach * 2, reach * 2);
    const { framebuffer } = this.sun;
    this.sunProjection = mat4.multiply(box, box, from);
    const side = this.wantsShadows ? SHADOW_SIDE : BLANK_SHADOW_SIDE;
    this.areShadowsStale = !this.wantsShadows;
    this.sun.resize(side, side);
    this.regl.clear({ framebuffer, depth: 1 });
    if (!this.wantsShadows) return;
    const values = { ...shared, framebuffer, viewProjection: this.sunProjection };
    this.land.castShadow(values);
    this.meshes?.draw('shadow', values);
    this.props.draw('shadow', ['solids', 'treesAndTowns', 'outlying'], values);
  }

  /** Draws the scene upside down. Land below the water is then seen from behind, and culled. */
  private reflect(level: number, lens: Lens, lighting: Values, scale: number): void {
    const { framebuffer } = this.mirror;
    const viewProjection = mat4.translate(mat4.create(), lens.viewProjection, [0, level * 2, 0]);
    mat4.scale(viewProjection, viewProjection, [1, -1, 1]);
    const eye = [lens.eye[0], level * 2 - lens.eye[1], lens.eye[2]];
    const values: Values = { ...lighting, framebuffer, viewProjection, eye, isMirrored: true };
    this.mirror.resize(lens.width * scale, lens.height * scale);
    this.regl.clear({ framebuffer, depth: 1 });
    this.props.draw('colour', ['solids', 'treesAndTowns'], values);
    this.meshes?.draw('colour', values);
    this.land.draw(values, true);
    this.draws.sky({ ...values, ...this.square, screenToDirection: screenToDirection(lens, -1) });
  }
}

/** A matrix from a place on the screen to the way that the camera looks there. `upright` is −1 in a mirror. */
function screenToDirection({ right, up, width, height }: Lens, upright: number): number[] {
  const column = ([x, y, z]: Triple, length: number): number[] => [x * length, y * length * upright, z * length];
  return [...column(right, width / height), ...column(up, 1), ...column(cross(up, right), DISTANCE_PER_SPAN * 2)];
}
