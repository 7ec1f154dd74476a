import { computed, type ReadonlySignal } from '@preact/signals';
import { vec3 } from 'gl-matrix';
import type { Pair, Triple } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import { contains } from '../../geometry/polygon';
import { extentOf } from '../../viewport/camera';
import { along, distanceToGround, distanceToPlane, distanceToSolid, surfaceAt, type Ray } from '../../viewport/rays';
import { movePlace, placesIn, type Place } from './places';
import type { Viewpoint } from './viewpoint';

/** A point of a place, as the user sees it. */
export interface Handle {
  readonly place: Place;
  /** Which of the place's points. */
  readonly index: number;
  readonly position: Triple;
  readonly isSelected: boolean;
}

/** Moves a place with the pointer. */
export type Drag = (pointer: Pair, isVertical: boolean) => void;

const MOST_HANDLES = 400;
/** The sine of the angle below which level ground is seen too nearly edge on to drag things over it. */
const GRAZING = 0.12;
const UP: Triple = [0, 1, 0];

/** Finds, selects and moves the places of the document. */
export class Handles {
  readonly places: ReadonlySignal<Place[]> = computed(() =>
    placesIn(this.store.document.value, this.store.definitions.value),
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
      .flatMap(({ place, isSelected }) =>
        place.points
          .slice(0, MOST_HANDLES)
          .map((point, index) => ({ place, index, position: this.shownAt(place, point), isSelected })),
      )
      .slice(-MOST_HANDLES),
  );

  constructor(
    private readonly store: EditorStore,
    private readonly viewpoint: Viewpoint,
  ) {}

  shownAt(place: Place, point: Triple): Triple {
    return this.liesOnGround(place)
      ? [point[0], surfaceAt(this.viewpoint.ground.value, point[0], point[2]), point[2]]
      : point;
  }

  /** The handle near a pixel, or else that of the obstacle under it. */
  at(pointer: Pair, reach: number): Handle | undefined {
    const lens = this.viewpoint.lens.peek();
    const gaps = this.shown.peek().map((handle) => {
      const [x, y] = lens.project(handle.position) ?? [Infinity, Infinity];
      return { handle, gap: Math.hypot(x - pointer[0], y - pointer[1]) - +handle.isSelected };
    });
    const nearest = gaps.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0];
    if (nearest) return nearest.handle;
    const hit = this.solidAt(lens.ray(pointer));
    const place = hit && this.places.peek().find(({ node, shape }) => node === hit.node && shape === 'point');
    return place && { place, index: 0, position: hit.position, isSelected: this.selected.peek().has(place.node) };
  }

  /** Selects the obstacle or the terrain feature at a pixel, or else nothing. */
  selectAt(pointer: Pair): void {
    const ray = this.viewpoint.lens.peek().ray(pointer);
    const node = this.solidAt(ray)?.node ?? this.featureAt(ray);
    if (node !== undefined) this.store.reveal([node]);
    else if (this.selected.peek().size > 0) this.store.reveal([]);
  }

  /** Selects a handle's node and starts to move it. The whole drag is one step of undo, until `release`. */
  grab(handle: Handle, start: Pair): Drag {
    const { place, index } = handle;
    if (!handle.isSelected) this.store.reveal([place.node]);
    let [position, last] = [handle.position, start];
    return (pointer, isVertical) => {
      const step = this.stepBetween(last, pointer, position, place, isVertical);
      if (!step) return;
      [position, last] = [along({ origin: position, direction: step }, 1), pointer];
      const [x, y, z] = vec3.subtract([0, 0, 0], position, handle.position) as [number, number, number];
      const by: Triple = [x, this.liesOnGround(place) ? 0 : y, z];
      this.store.edit((document) => movePlace(document, place, index, by), 'drag in the viewport');
    };
  }

  release(): void {
    this.store.endGesture();
  }

  private liesOnGround(place: Place): boolean {
    return place.isOnMap || this.viewpoint.layout.value?.world.dimensions === 2;
  }

  /** How far a point moves to stay under the pointer: level, or straight up and down. */
  private stepBetween(from: Pair, to: Pair, position: Triple, place: Place, isVertical: boolean): Triple | undefined {
    const lens = this.viewpoint.lens.peek();
    const metres = lens.depthOf(...position) / lens.scale;
    const [across, down] = [(to[0] - from[0]) * metres, (to[1] - from[1]) * metres];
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

  private solidAt(ray: Ray): { node: string; position: Triple } | undefined {
    const ground = this.viewpoint.ground.peek();
    let nearest = (ground && distanceToGround(ray, ground)) ?? Infinity;
    let found: string | undefined;
    for (const { node, solid } of this.viewpoint.layout.peek()?.solids ?? []) {
      const distance = distanceToSolid(ray, solid) ?? Infinity;
      if (distance < nearest) [nearest, found] = [distance, node];
    }
    return found === undefined ? undefined : { node: found, position: along(ray, nearest) };
  }

  private featureAt(ray: Ray): string | undefined {
    const distance = distanceToGround(ray, this.viewpoint.ground.peek());
    const world = this.viewpoint.layout.peek()?.world;
    if (distance === undefined || !world) return undefined;
    const [x, , z] = along(ray, distance);
    const outlines = this.places.peek().filter(({ shape }) => shape === 'outline');
    const line = outlines.find(
      ({ isClosed, points }) => !isClosed && gapToLine(points, [x, 0, z]) < extentOf(world) / 50,
    );
    const area = outlines.findLast(
      ({ isClosed, points }) =>
        isClosed &&
        contains(
          points.map(([east, , south]): Pair => [east, south]),
          x,
          z,
        ),
    );
    return (line ?? area)?.node;
  }
}

function gapToLine(points: readonly Triple[], point: Triple): number {
  return points.slice(1).reduce((least, end, index) => {
    const origin = points[index]!;
    const direction = vec3.subtract([0, 0, 0], end, origin) as [number, number, number];
    const part = vec3.dot(vec3.subtract([0, 0, 0], point, origin), direction) / (vec3.squaredLength(direction) || 1);
    return Math.min(least, vec3.distance(point, along({ origin, direction }, Math.min(Math.max(part, 0), 1))));
  }, Infinity);
}
