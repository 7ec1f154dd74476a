import { batch, computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { settingsOf, type Pair, type Triple, type World } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import { surfaceAt, type Field } from '../../ir/scene';
import { extentOf, frameWorld, Lens, openingCamera, type Camera } from '../../viewport/camera';
import { clamp } from '../../geometry/clamp';
import { blend, movedAlong } from '../../geometry/vectors';
import { along, distanceToGround, distanceToPlane } from '../../viewport/rays';
import { baseOf } from '../../viewport/shapes/climate';
import type { Theme, View } from '../../viewport/types';
import type { SceneLayout, Report } from '../../worker/protocol';

export type CameraMode = 'orbit' | 'top' | 'follow' | 'walk';

const RADIANS_PER_PIXEL = 0.006;
/** In distances to the target. */
const FURTHEST_PIVOT = 2;
/** Its span is in body lengths. */
const BEHIND: Camera = { target: [0, 0, 0], span: 7, yaw: 0.35, pitch: 0.3, isTop: false };

const OVER_SHOULDER: Camera = { target: [0, 0, 0], span: 11, yaw: 0, pitch: 0.32, isTop: false };

/** The camera and whatever else the page decides about the picture. It outlives any one worker. */
export class Viewpoint {
  readonly size = signal({ width: 0, height: 0, pixelRatio: 1 });
  readonly pointer = signal<Pair | undefined>(undefined);
  /** Where the picture was last clicked. Each click is a new array. */
  readonly clicked = signal<Pair | undefined>(undefined);
  /** While it is set, edits wait, and the worker only draws the mesh there. */
  readonly carried = signal<View['carried']>(undefined);
  readonly theme = signal<Theme>('dark');
  readonly trails = signal(false);
  readonly layout = signal<SceneLayout | undefined>(undefined);
  readonly ground: Signal<Field | undefined>;
  /** Counts the times that a camera was chosen, even the same one again. */
  readonly choices = signal(0);
  private readonly chosen = signal<CameraMode | undefined>(undefined);
  /** Until the user moves it, the camera frames the world, however the world and the window change. */
  private readonly moved = signal<Camera | undefined>(undefined);
  private readonly drawn = signal<Camera | undefined>(undefined);
  private readonly turn = signal(-1);

  private readonly world: ReadonlySignal<World> = computed(
    () => this.layout.value?.world ?? settingsOf(this.store.document.value).world,
  );
  readonly mode: ReadonlySignal<CameraMode> = computed(
    () => this.chosen.value ?? (this.layout.value?.isFlat || this.world.value.dimensions === 2 ? 'top' : 'orbit'),
  );
  private readonly base: ReadonlySignal<number> = computed(() => (this.ground.value ? baseOf(this.ground.value) : 0));
  private readonly camera: ReadonlySignal<Camera> = computed(() => {
    const { isFlat = false, hasGround = false, isGrounded = false, opening } = this.layout.value ?? {};
    const { width, height } = this.size.value;
    if (this.moved.value) return this.moved.value;
    if (this.mode.value === 'follow') return isFlat ? { ...BEHIND, span: 30, isTop: true } : BEHIND;
    if (this.mode.value === 'walk') return isFlat ? { ...OVER_SHOULDER, span: 50, isTop: true } : OVER_SHOULDER;
    const asked = this.mode.value === 'orbit' && opening && openingCamera(opening, width / height || 1);
    if (asked) return asked;
    // The air above walkers is empty, and need not be in the picture.
    const world = this.world.value;
    const base = this.base.value;
    const tall = world.size[1] - Math.max(base, 0);
    const used = isGrounded ? Math.min(tall, hasGround ? extentOf(world) * 0.15 : 0) : tall;
    const size = world.size.with(1, Math.max(used, 0)) as [number, number, number];
    const framed = frameWorld({ ...world, size }, hasGround, width / height || 1, this.mode.value === 'top');
    return { ...framed, target: movedAlong(framed.target, [0, 1, 0], base) };
  });
  /** That of the picture on the screen, which may be a frame behind the camera. */
  readonly lens: ReadonlySignal<Lens> = computed(() => this.lensOf(this.drawn.value ?? this.camera.value));
  readonly view: ReadonlySignal<View> = computed(() => ({
    ...this.size.value,
    camera: this.camera.value,
    follow: this.mode.value === 'follow' ? this.turn.value : undefined,
    isWalking: this.mode.value === 'walk',
    pointer: this.pointer.value,
    carried: this.carried.value,
    theme: this.theme.value,
    trails: this.trails.value,
    selection: [...this.store.selection.value].map((id) => [...this.store.open.value.trail, id]),
  }));

  constructor(private readonly store: EditorStore) {
    this.ground = store.ground;
  }

  receive(report: Extract<Report, { kind: 'layout' | 'ground' | 'camera' }>): void {
    if (report.kind === 'camera') this.drawn.value = report.camera;
    else if (report.kind === 'ground') this.ground.value = report.ground;
    else {
      const before = this.layout.peek();
      const after = report.layout;
      const isOtherKind = before?.world.dimensions !== after.world.dimensions || before.isFlat !== after.isFlat;
      batch(() => {
        if (before && isOtherKind) this.reset();
        this.layout.value = after;
        this.store.standing.value = after.standing;
      });
    }
  }

  /** A point of the map, as it lies on the ground or the water. */
  onSurface([x, z]: Pair): Triple {
    return [x, surfaceAt(this.ground.value, x, z), z];
  }

  reset(): void {
    this.choose(undefined);
  }

  /** Choosing a camera again frames the world again, or follows another agent. */
  choose(mode: CameraMode | undefined): void {
    batch(() => {
      this.chosen.value = mode;
      this.choices.value = this.choices.peek() + 1;
      this.moved.value = undefined;
      if (mode === 'follow') this.turn.value++;
    });
  }

  /** Returns what brings the camera back to where it is now. */
  bookmark(): () => void {
    const chosen = this.chosen.peek();
    const moved = this.moved.peek();
    return () =>
      batch(() => {
        this.chosen.value = chosen;
        this.moved.value = moved;
      });
  }

  lookAt(target: Triple, span = this.camera.peek().span): void {
    batch(() => {
      if (this.isRiding) this.choose(undefined);
      this.moved.value = { ...this.camera.peek(), target, span };
    });
  }

  /** Turns the camera round its target by a drag in pixels. A map cannot turn, so it slides. */
  orbit([dx, dy]: Pair): void {
    const camera = this.camera.peek();
    if (camera.isTop) return this.pan([dx, dy]);
    const pitch = clamp(camera.pitch + dy * RADIANS_PER_PIXEL, Math.min(camera.pitch, -0.3), 1.5);
    this.moved.value = { ...camera, yaw: camera.yaw - dx * RADIANS_PER_PIXEL, pitch };
  }

  pan([dx, dy]: Pair): void {
    if (this.isRiding) return;
    const camera = this.camera.peek();
    const { right, up, height } = this.lensOf(camera);
    const metres = camera.span / height;
    const across = along({ origin: camera.target, direction: right }, -dx * metres);
    this.moved.value = { ...camera, target: along({ origin: across, direction: up }, dy * metres) };
  }

  /** Widens the picture by a factor, and keeps what is at `anchor` in its place. */
  zoom(factor: number, anchor?: Pair): void {
    const camera = this.camera.peek();
    const world = this.world.peek();
    const reach = Math.max(extentOf(world), world.size[1]);
    const widest = reach * (world.edges === 'open' ? 40 : 5);
    const [least, most] = this.isRiding ? [1.5, 400] : [Math.min(1, reach / 100), widest];
    const span = clamp(camera.span * factor, Math.min(least, camera.span), Math.max(most, camera.span));
    const pivot = anchor && !this.isRiding ? this.pointAt(anchor, camera) : camera.target;
    this.moved.value = { ...camera, span, target: blend(pivot, camera.target, span / camera.span) };
  }

  /** Whether the worker aims the camera, at an agent or at the player. */
  private get isRiding(): boolean {
    return this.mode.peek() === 'follow' || this.mode.peek() === 'walk';
  }

  /** What a pixel shows: the ground if that is near, and otherwise the air at the target's depth. */
  private pointAt(pixel: Pair, camera: Camera): Triple {
    const lens = this.lensOf(camera);
    const ray = lens.ray(pixel);
    const ahead = lens.ray([lens.width / 2, lens.height / 2]).direction;
    const toTarget = distanceToPlane(ray, camera.target, ahead) ?? 0;
    const { hasGround = false, isGrounded = false } = this.layout.peek() ?? {};
    const toGround = (hasGround || isGrounded) && !camera.isTop ? distanceToGround(ray, this.ground.peek()) : undefined;
    return along(ray, toGround !== undefined && toGround < toTarget * FURTHEST_PIVOT ? toGround : toTarget);
  }

  private lensOf(camera: Camera): Lens {
    const { width, height } = this.size.value;
    return new Lens(camera, width || 1, height || 1, this.world.value);
  }
}
