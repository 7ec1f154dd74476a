import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { ViewProps } from '../../app/feature';
import { readLiteral } from '../../compiler/literals';
import { setInput, typedValue } from '../../document/edits';
import { orElse } from '../../document/problems';
import { settingsOf, type Pair, type Triple } from '../../document/types';
import type { EmbeddedFile } from '../../sdk/ports';
import { along, distanceToGround } from '../../viewport/rays';
import { Painting, type Brush } from './painting';
import { paintTarget, type PaintTarget } from './paint-target';

const GESTURE = 'paint';
/** A stroke goes on once the pointer has moved this share of the radius, which steadies the direction of a flow. */
const LEAST_MOVE = 0.25;

interface Stroke {
  readonly target: PaintTarget;
  readonly painting: Painting;
  readonly name: string;
  readonly undo: () => void;
  last: Pair;
}

/** The brush. It paints the selected node's picture, and each stroke is one step of undo. */
export class Painter {
  readonly isOn = signal(true);
  readonly isErasing = signal(false);
  /** The radius, as a share of the longer side of the map. */
  readonly size = signal(0.05);
  readonly strength = signal(1);
  /** The place on the map that is under the pointer. */
  readonly place = signal<Pair | undefined>(undefined);
  readonly target: ReadonlySignal<PaintTarget | undefined> = computed(() => paintTarget(this.props.store));
  readonly worldSize: ReadonlySignal<Triple> = computed(() => settingsOf(this.props.store.document.value).world.size);
  /** Nothing for a damaged file, which has an error on its node. */
  readonly file: ReadonlySignal<EmbeddedFile | undefined> = computed(() => {
    const { store } = this.props;
    const target = this.target.value;
    const node = target && store.open.value.graph.nodes[target.id];
    if (!node) return undefined;
    const spec = store.library.get(node.type)!.inputs[target.input]!;
    return orElse(
      () => readLiteral(spec, typedValue(node, target.input), {}) as EmbeddedFile | undefined,
      () => undefined,
    );
  });
  readonly painting: ReadonlySignal<Painting | undefined> = computed(
    () => this.target.value && Painting.open(this.target.value.kind, this.file.value, this.worldSize.value),
  );
  private stroke: Stroke | undefined;

  constructor(private readonly props: ViewProps) {}

  get brush(): Brush {
    const [width, , depth] = this.worldSize.value;
    return {
      radius: this.size.value * Math.max(width, depth),
      strength: this.isErasing.value ? 0 : this.strength.value,
    };
  }

  get isPainting(): boolean {
    return this.stroke !== undefined;
  }

  pointAt(pixel: Pair | undefined): void {
    const { lens, ground } = this.props.engine.viewpoint;
    const ray = pixel && lens.peek().ray(pixel);
    const distance = ray && distanceToGround(ray, ground.peek());
    const point = ray && distance !== undefined ? along(ray, distance) : undefined;
    const place = (this.place.value = point && [point[0], point[2]]);
    const last = this.stroke?.last;
    if (place && last && Math.hypot(place[0] - last[0], place[1] - last[1]) >= this.brush.radius * LEAST_MOVE)
      this.paintTo(place);
  }

  /** Returns whether the pointer is over the ground, so that a stroke has begun. */
  begin(): boolean {
    const target = this.target.peek();
    const place = this.place.peek();
    if (!target || !place) return false;
    const file = this.file.peek();
    const painting = Painting.open(target.kind, file, this.worldSize.peek());
    this.stroke = { target, painting, name: file?.name || 'Painted', undo: this.props.store.checkpoint(), last: place };
    if (target.kind === 'picture' || this.isErasing.peek()) this.paintTo(place);
    return true;
  }

  end(): void {
    if (this.stroke) this.props.store.endGesture();
    this.stroke = undefined;
  }

  cancel(): void {
    this.stroke?.undo();
    this.stroke = undefined;
  }

  clear(): void {
    const { id, input } = this.target.peek()!;
    this.props.store.editGraph((graph) => setInput(graph, id, input, undefined));
  }

  private paintTo(place: Pair): void {
    const stroke = this.stroke!;
    const { target, painting, name } = stroke;
    painting.stroke(stroke.last, place, this.brush, this.worldSize.peek());
    stroke.last = place;
    this.props.store.editGraph((graph) => setInput(graph, target.id, target.input, painting.toFile(name)), GESTURE);
  }
}
