import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import { removeNodes, setInput } from '../../document/edits';
import type { GraphDocument, Pair, Triple } from '../../document/types';
import { toCentimetres } from '../../editor/sizing';
import type { EditorStore } from '../../editor/store';
import { boundsOf } from '../../geometry/polygon';
import { gapBetween } from '../../geometry/segments';
import { blend, distanceBetween, minus, plus } from '../../geometry/vectors';
import { along, distanceToPlane, pointOnGround } from '../../viewport/rays';
import { footOnLand, gripsOf, pivotOf, reposed } from './mesh-handles';
import { featureAt, solidAt } from './picking';
import { movePlace, onMap, placesIn, setPoints, type Place } from './places';
import type { Viewpoint } from './viewpoint';

/** Something of a place that can be dragged, as the user sees it. */
export interface Handle {
  readonly place: Place;
  /** One of its points, a new point after that one, the whole of it, its radius, or a mesh's turn or scale. */
  readonly role: 'point' | 'new' | 'whole' | 'radius' | 'turn' | 'scale';
  readonly index: number;
  readonly position: Triple;
  readonly isSelected: boolean;
}

/** What a pressed pointer does. */
export interface HandleDrag {
  move(pointer: Pair, isVertical: boolean): void;
  end(): void;
  /** Puts everything back as it was before the press. */
  cancel(): void;
}

const MOST_HANDLES = 400;
/** In CSS pixels: an edge shorter than this has no room for a handle in its middle. */
const SHORTEST_EDGE = 34;
/** The sine of the angle below which level ground is seen too nearly edge on to drag things over it. */
const GRAZING = 0.12;
/** In CSS pixels, from a mesh's middle to the handles that turn and scale it. */
const MESH_REACH = 72;
const UP: Triple = [0, 1, 0];
const GESTURE = 'drag in the viewport';

function pointAfter({ points }: Place, index: number): Triple {
  const [x, y, z] = blend(points[index]!, points[(index + 1) % points.length]!, 0.5);
  return [toCentimetres(x), toCentimetres(y), toCentimetres(z)];
}

/** Inside an area, and a quarter of the way along the middle edge of a line, clear of that edge's own handle. */
function gripOf({ points, isClosed }: Place): Triple {
  const middle = (points.length - 1) >> 1;
  if (!isClosed) return blend(points[middle]!, points[middle + 1]!, 0.25);
  const { low, high } = boundsOf(points.map(onMap));
  return [(low[0] + high[0]) / 2, points[middle]![1], (low[1] + high[1]) / 2];
}

/** Finds, selects and changes the places of the document. */
export class Handles {
  readonly places: ReadonlySignal<Place[]> = computed(() =>
    placesIn(this.store.document.value, this.store.definitions.value, this.viewpoint.layout.value?.meshes),
  );
  readonly selected: ReadonlySignal<ReadonlySet<string>> = computed(() =>
    this.store.open.value.trail.length === 0 ? this.store.selection.value : new Set(),
  );
  /** An outline has many points, so it shows them only while it is selected. */
  readonly shown: ReadonlySignal<Handle[]> = computed(() =>
    this.places.value
      .map((place) => ({ place, isSelected: this.selected.value.has(place.node) }))
      .filter(({ place, isSelected }) => isSelected || place.shape !== 'outline')
      .sort((a, b) => +a.isSelected - +b.isSelected)
      .flatMap(({ place, isSelected }) => this.handlesOf(place, isSelected))
      .slice(-MOST_HANDLES * 2),
  );
  /** Each selection and each edit is a new object, so neither can leave this pointing at another point. */
  private readonly pressed = signal<{ handle: Handle; document: GraphDocument; selection: object } | undefined>(
    undefined,
  );
  /** The point of a list that was pressed last, which Delete removes. */
  readonly active: ReadonlySignal<Handle | undefined> = computed(() => {
    const { handle, document, selection } = this.pressed.value ?? {};
    if (!handle || document !== this.store.document.value || selection !== this.store.selection.value) return undefined;
    const isSame = ({ node, input }: Place): boolean => node === handle.place.node && input === handle.place.input;
    return this.shown.value.find(
      ({ place, role, index }) => role === 'point' && index === handle.index && isSame(place),
    );
  });

  /** The handle that a drag has hold of, once it has moved. */
  private readonly moving = signal<Pick<Handle, 'place' | 'role' | 'index'> | undefined>(undefined);
  /** What a drag is moving, as it now lies. */
  readonly dragged: ReadonlySignal<{ place: Place; points: readonly Triple[] } | undefined> = computed(() => {
    const handle = this.moving.value;
    const place = this.places.value.find(
      ({ node, input }) => node === handle?.place.node && input === handle.place.input,
    );
    if (!handle || !place) return undefined;
    if (place.pose) return { place, points: [pivotOf(place.pose)] };
    return {
      place,
      points: handle.role === 'point' ? place.points.slice(handle.index, handle.index + 1) : place.points,
    };
  });

  constructor(
    private readonly store: EditorStore,
    private readonly viewpoint: Viewpoint,
  ) {}

  shownAt(place: Place, point: Triple): Triple {
    return this.liesOnGround(place) ? this.viewpoint.onSurface(onMap(point)) : point;
  }

  /** The handle near a pixel, or else that of the obstacle under it. */
  at(pointer: Pair, reach: number): Handle | undefined {
    const lens = this.viewpoint.lens.peek();
    const gaps = this.shown.peek().map((handle) => {
      const pixel = lens.project(handle.position) ?? [Infinity, Infinity];
      return { handle, gap: gapBetween(pixel, pointer) - +handle.isSelected };
    });
    const nearest = gaps.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0];
    if (nearest) return nearest.handle;
    const hit = solidAt(lens.ray(pointer), this.viewpoint);
    const place = hit && this.places.peek().find(({ node, shape }) => node === hit.node && shape === 'point');
    const isSelected = place !== undefined && this.selected.peek().has(place.node);
    return place && { place, role: 'point', index: 0, position: hit.position, isSelected };
  }

  /** Selects the obstacle or the terrain feature at a pixel, or else nothing. */
  selectAt(pointer: Pair): void {
    const { viewpoint } = this;
    const ray = viewpoint.lens.peek().ray(pointer);
    const node = solidAt(ray, viewpoint)?.node ?? featureAt(ray, viewpoint, this.places.peek());
    if (node !== undefined) this.store.reveal([node]);
    else this.deselect();
  }

  /** Returns whether anything was selected. */
  deselect(): boolean {
    const wasSelected = this.selected.peek().size > 0;
    if (wasSelected) this.store.reveal([]);
    return wasSelected;
  }

  /** Selects a handle's node and starts to move it. The whole drag is one step of undo. */
  grab(given: Handle, start: Pair): HandleDrag {
    const { store } = this;
    if (!given.isSelected) store.reveal([given.place.node]);
    const cancel = store.checkpoint();
    const handle = given.role === 'new' ? this.addPoint(given) : given;
    const follow = this.follower(handle, start);
    return {
      cancel: () =>
        batch(() => {
          this.letGo();
          cancel();
        }),
      move: (pointer, isVertical) =>
        batch(() => {
          this.moving.value = handle;
          const position = follow(pointer, isVertical);
          store.edit((document) => this.moved(document, handle, position), GESTURE);
          const { pose, node = '' } = this.dragged.value?.place ?? {};
          this.viewpoint.carried.value = pose && { node, position: pose.position, yaw: pose.yaw, scale: pose.scale };
        }),
      end: () => {
        this.letGo();
        store.endGesture();
        this.activate(handle);
      },
    };
  }

  /** Ends what a drag shows. */
  letGo(): void {
    this.moving.value = undefined;
    this.viewpoint.carried.value = undefined;
  }

  /** Returns why not, where the point has to stay. */
  removePoint(handle: Handle): string | undefined {
    const { place, role, index } = handle;
    if (role !== 'point' || place.shape === 'point') return undefined;
    if (place.points.length <= place.fewest) return `${place.title} needs all of the points that it has left.`;
    this.store.edit((document) => setPoints(document, place, place.points.toSpliced(index, 1)));
    // A second Delete then takes the point before, and not the whole feature.
    this.activate({ ...handle, index: Math.max(index - 1, 0) });
    return undefined;
  }

  /** Removes the selected nodes that have a place in the picture. */
  removeSelected(): void {
    const ids = this.places.peek().flatMap(({ node }) => (this.selected.peek().has(node) ? node : []));
    if (ids.length === 0) return;
    this.store.edit((document) => removeNodes(document, ids));
    this.store.reveal([]);
  }

  private activate(handle: Handle): void {
    const now = { document: this.store.document.peek(), selection: this.store.selection.peek() };
    this.pressed.value = handle.role === 'point' && handle.place.shape !== 'point' ? { handle, ...now } : undefined;
  }

  private handlesOf(place: Place, isSelected: boolean): Handle[] {
    const handle = (role: Handle['role'], point: Triple, index = 0): Handle => ({
      place,
      role,
      index,
      isSelected,
      position: this.shownAt(place, point),
    });
    const { points, radius, isClosed, pose } = place;
    if (pose) {
      const lens = this.viewpoint.lens.value;
      const grips = gripsOf(pose, (MESH_REACH * lens.depthOf(...pivotOf(pose))) / lens.scale);
      return [...(isSelected ? pose.free : []), 'point' as const].map((role) => handle(role, grips[role]));
    }
    const own = points.slice(0, MOST_HANDLES).map((point, index) => handle('point', point, index));
    if (!isSelected) return own;
    const [x, , z] = points[0]!;
    if (radius !== undefined) return [handle('radius', [x + radius, 0, z]), ...own];
    if (points.length < 2) return own;
    const lens = this.viewpoint.lens.value;
    const pixels = own.map(({ position }) => lens.project(position));
    const between = (points.length < MOST_HANDLES ? pixels : []).flatMap((pixel, index) => {
      const next = pixels[index + 1] ?? (isClosed ? pixels[0] : undefined);
      return pixel && next && gapBetween(pixel, next) > SHORTEST_EDGE
        ? handle('new', pointAfter(place, index), index)
        : [];
    });
    return [...between, handle('whole', gripOf(place)), ...own];
  }

  private addPoint(handle: Handle): Handle {
    const { place, index } = handle;
    const points = place.points.toSpliced(index + 1, 0, pointAfter(place, index));
    this.store.edit((document) => setPoints(document, place, points), GESTURE);
    return { ...handle, role: 'point', index: index + 1, place: { ...place, points } };
  }

  private moved(document: GraphDocument, { place, role, index, position: from }: Handle, to: Triple): GraphDocument {
    if (role === 'radius')
      return setInput(document, place.node, 'radius', toCentimetres(gapBetween(onMap(place.points[0]!), onMap(to))));
    if (role === 'turn' || role === 'scale')
      return reposed(document, place.node, place.pose!, role, [onMap(from), onMap(to)]);
    const [x, y, z] = minus(to, from);
    const by: Triple = [x, this.liesOnGround(place) ? 0 : y, z];
    const heightAt = place.isOnFoot ? (point: Pair): number => this.viewpoint.onSurface(point)[1] : undefined;
    return movePlace(document, place, role === 'whole' ? undefined : index, by, heightAt);
  }

  /** Gives where a handle is as the pointer moves. */
  private follower(
    { place, role, position: first }: Handle,
    start: Pair,
  ): (pointer: Pair, isVertical: boolean) => Triple {
    // A corner slides over the ground as it was, since the drag itself reshapes it. A whole feature carries its ground along.
    const ground =
      role !== 'whole' && (place.shape === 'outline' || place.isOnFoot) ? this.viewpoint.ground.peek() : undefined;
    const [x, y] = this.viewpoint.lens.peek().project(first) ?? start;
    const onGround = ([across, down]: Pair): Triple | undefined => {
      const ray = this.viewpoint.lens.peek().ray([across + x - start[0], down + y - start[1]]);
      return ground && pointOnGround(ray, ground);
    };
    // One that lies behind a hill would jump onto the hill.
    const isInView = ground && distanceBetween(onGround(start) ?? [Infinity, 0, 0], first) < ground.size[0] / 100;
    const foot = role === 'point' ? footOnLand(place.pose, this.viewpoint.ground.peek()) : undefined;
    let position = first;
    let last = start;
    return (pointer, isVertical) => {
      const level = this.stepBetween(last, pointer, position, place, isVertical);
      const direction =
        foot && !isVertical
          ? this.stepOverLand(onMap(plus(foot, minus(position, first))), last, pointer, level)
          : level;
      position = (isInView && onGround(pointer)) || plus(position, direction);
      last = pointer;
      return position;
    };
  }

  /** How far a point on the land moves to stay under the pointer. Behind a hill, or at the sky, it takes the `level` step. */
  private stepOverLand(at: Pair, from: Pair, to: Pair, level: Triple): Triple {
    const lens = this.viewpoint.lens.peek();
    const ground = this.viewpoint.ground.peek()!;
    const foot = this.viewpoint.onSurface(at);
    const pixel = lens.project(foot);
    const landAt = (across: number, down: number): Triple | undefined =>
      pixel && pointOnGround(lens.ray([pixel[0] + across, pixel[1] + down]), ground);
    const isInView = distanceBetween(landAt(0, 0) ?? [Infinity, 0, 0], foot) < ground.size[0] / 100;
    const next = (isInView && landAt(to[0] - from[0], to[1] - from[1])) || plus(foot, level);
    return minus(this.viewpoint.onSurface(onMap(next)), foot);
  }

  private liesOnGround(place: Place): boolean {
    return place.isOnMap || place.isOnFoot || this.viewpoint.layout.value?.world.dimensions === 2;
  }

  /** How far a point moves to stay under the pointer: level, or straight up and down. */
  private stepBetween(from: Pair, to: Pair, position: Triple, place: Place, isVertical: boolean): Triple {
    const lens = this.viewpoint.lens.peek();
    const metres = lens.depthOf(...position) / lens.scale;
    const across = (to[0] - from[0]) * metres;
    const down = (to[1] - from[1]) * metres;
    if (isVertical && !this.liesOnGround(place)) return [0, -down / Math.max(lens.up[1], 0.5), 0];

    const rays = [lens.ray(from), lens.ray(to)];
    const [before, after] = rays.map((ray) => {
      const distance = Math.abs(ray.direction[1]) > GRAZING ? distanceToPlane(ray, position, UP) : undefined;
      return distance === undefined ? undefined : along(ray, distance);
    });
    if (before && after) return [after[0] - before[0], 0, after[2] - before[2]];
    const [x, , z] = lens.right;
    const towards = down / GRAZING / 2;
    return [x * across - z * towards, 0, z * across + x * towards];
  }
}
