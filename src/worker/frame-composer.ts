import { settingsOf, emptyDocument, type Triple } from '../document/types';
import { placedBox, type Box } from '../geometry/world-fit';
import { surfaceAt, solidsShownBy, type Field, type Scenery } from '../ir/scene';
import type { Simulation } from '../simulation/simulation';
import { DISTANCE_PER_SPAN, Lens, type Camera } from '../viewport/camera';
import { ChaseCamera } from '../viewport/chase';
import { prepareMeshes } from '../viewport/meshes/prepared';
import { PointerPlayer } from '../viewport/player';
import { preparePuppets } from '../viewport/puppets/prepared';
import { coarsen, fingerprint } from '../viewport/scene';
import type { Frame, Renderer, StillScene, View } from '../viewport/types';
import type { Walker } from '../simulation/walker';
import { FieldDisplay } from './field-display';
import { WalkerCamera } from './walker-view';
import { groundedScene } from './grounded-scene';
import type { Report } from './protocol';

/** The page only picks with the ground, so it needs no more samples than this along a side. */
const PICKING_RESOLUTION = 257;

const NO_SCENE: StillScene = {
  world: settingsOf(emptyDocument()).world,
  ground: undefined,
  scenery: [],
  isGrounded: false,
};

function boxesRound(item: Scenery): Box[] {
  if (item.kind === 'mesh') return item.file.data === '' || item.isHidden ? [] : [placedBox(item.box, item)];
  return solidsShownBy(item).map(({ centre, half, yaw = 0 }) =>
    placedBox({ low: [-half[0], -half[1], -half[2]], high: half }, { position: centre, yaw, scale: 1 }),
  );
}

/** Composes each frame: the scene, the camera and the pointer. It tells the page what it needs to pick in them. */
export class FrameComposer {
  /** The last that was drawn. */
  frame: Frame | undefined;
  /** A point for the camera to keep in the middle, at a simulated time. */
  pivot: ((time: number) => Triple | undefined) | undefined;
  private scene = NO_SCENE;
  private playerRadius = 0;
  readonly fields: FieldDisplay;
  readonly chase = new ChaseCamera();
  /** Where in the world the pointer was in the last frame. */
  readonly pointer = new PointerPlayer();
  private readonly walkerCamera = new WalkerCamera();
  private reported: { scene?: string; ground?: Field; camera?: string } = {};

  constructor(
    private readonly renderer: Renderer,
    private readonly isFlat: boolean,
    private readonly report: (report: Report) => void,
  ) {
    this.fields = new FieldDisplay(renderer);
  }

  /** Fetches and decodes what cannot be drawn at once. It comes before `stage`. */
  async prepare(simulation: Simulation | undefined): Promise<void> {
    if (await prepareMeshes(simulation?.scene().scenery ?? [])) this.reported.scene = undefined;
    await preparePuppets(simulation?.species.map(({ look }) => look) ?? []);
  }

  stage(simulation: Simulation | undefined): void {
    const scene = simulation ? groundedScene(simulation) : NO_SCENE;
    const { world, ground, scenery } = scene;
    const print = fingerprint(scene);
    if (print === this.reported.scene) return;
    this.scene = scene;
    const radii = scenery.flatMap((item) => (item.kind === 'player' ? [item.radius] : []));
    this.playerRadius = Math.max(0, ...radii);
    this.renderer.setScene(scene);
    if (ground !== this.reported.ground)
      this.report({
        kind: 'ground',
        ground: ground && { ...coarsen(ground, PICKING_RESOLUTION), underBridges: undefined },
      });
    const solids = scenery.flatMap((item) => solidsShownBy(item).map((solid) => ({ node: item.path[0]!, solid })));
    const meshes = scenery.flatMap((item) => {
      if (item.kind !== 'mesh' || item.file.data === '' || item.path.length > 1) return [];
      return { node: item.path[0]!, box: item.box, yaw: item.yaw, scale: item.scale };
    });
    this.report({
      kind: 'layout',
      layout: {
        world,
        hasGround: ground !== undefined,
        hasPlayer: this.playerRadius > 0,
        isGrounded: scene.isGrounded,
        isFlat: this.isFlat,
        opening: scenery.find((item) => item.kind === 'camera'),
        solids,
        meshes,
        standing: scenery.flatMap(boxesRound),
      },
    });
    this.reported = { ...this.reported, scene: print, ground };
  }

  /** Whether the camera or the player is still waiting to see where the agents are. */
  isSearching(view: View): boolean {
    const isWanted = view.follow !== undefined || (view.pointer !== undefined && this.playerRadius > 0);
    return isWanted && this.renderer.sample().some(({ isOld }) => isOld);
  }

  draw(view: View, now: number, lag: number, isPlaying: boolean, walker?: Walker): void {
    if (view.carried) this.carry(view.carried);
    const { scene, renderer, playerRadius: radius } = this;
    const time = now - lag;
    const camera = this.aboveGround(this.aim(view, walker, time, lag));
    const lens = new Lens(camera, view.width, view.height, scene.world);

    const ray = view.pointer && radius > 0 && !walker ? lens.ray(view.pointer) : undefined;
    this.pointer.move(ray, ray && !scene.isGrounded ? renderer.sample() : [], scene, radius, time);
    const { position } = this.pointer;

    this.frame = { view, lens, time, lag, isPlaying, player: position && { position, radius } };
    renderer.draw(this.frame);
    const print = JSON.stringify(camera);
    if (print !== this.reported.camera) this.report({ kind: 'camera', camera });
    this.reported.camera = print;
  }

  /** The mesh stays there until the next `stage`. */
  private carry(carried: NonNullable<View['carried']>): void {
    const print = JSON.stringify(carried);
    if (print === this.reported.scene) return;
    const { node, ...placement } = carried;
    const scenery = this.scene.scenery.map((item) =>
      item.kind === 'mesh' && item.path[0] === node ? { ...item, ...placement } : item,
    );
    this.scene = { ...this.scene, scenery };
    this.renderer.setScene(this.scene);
    this.reported.scene = print;
  }

  private aim({ camera, follow }: View, walker: Walker | undefined, time: number, lag: number): Camera {
    if (follow !== undefined) return this.chase.aim(camera, follow, this.renderer.sample(), time);
    if (walker) return this.walkerCamera.aim(camera, walker, lag, this.scene);
    return { ...camera, target: this.pivot?.(time) ?? camera.target };
  }

  /** Tilts a camera down until its eye is out of the ground. */
  private aboveGround(camera: Camera): Camera {
    const { ground } = this.scene;
    if (camera.isTop || !ground) return camera;
    const distance = camera.span * DISTANCE_PER_SPAN;
    const eyeAt = (pitch: number): Triple => [
      camera.target[0] + Math.sin(camera.yaw) * Math.cos(pitch) * distance,
      camera.target[1] + Math.sin(pitch) * distance,
      camera.target[2] + Math.cos(camera.yaw) * Math.cos(pitch) * distance,
    ];
    let { pitch } = camera;
    for (; pitch < 1.5; pitch += 0.002) {
      const [x, y, z] = eyeAt(pitch);
      if (y > surfaceAt(ground, x, z) + distance * 0.06) break;
    }
    return { ...camera, pitch };
  }
}
