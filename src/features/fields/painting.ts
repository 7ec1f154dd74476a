import { packedHeader, packHeights, unpackHeights } from '../../document/packed-heights';
import { PAINTINGS, type PaintingKind } from '../../document/painting';
import type { Pair, Triple } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import type { EmbeddedFile } from '../../sdk/ports';

/** Pixels along the longer side of a new painting. A flow needs fewer, and takes two layers. */
const NEW_SIDE = { picture: 192, flow: 96 };
/** The brush is at full strength out to this share of its radius. */
const HARD_CORE = 0.6;

export interface Brush {
  /** In metres. */
  readonly radius: number;
  /** From 0 to 1: the value, or the length of the flow, that it leaves. At 0 it rubs out. */
  readonly strength: number;
}

/** A painting that is open for a brush. Its shares run from 0 to 1, or from −1 to 1 in a flow. */
export class Painting {
  constructor(
    readonly kind: PaintingKind,
    readonly columns: number,
    readonly rows: number,
    /** Layer after layer. */
    readonly shares = new Float32Array(columns * rows * PAINTINGS[kind].layers),
  ) {}

  /** A blank one for a world of this size, where there is no file. It must be one that the compiler has accepted. */
  static open(kind: PaintingKind, file: EmbeddedFile | undefined, [width, , depth]: Triple): Painting {
    if (!file || !packedHeader(file.data)) {
      const along = (metres: number): number =>
        Math.max(2, Math.round((NEW_SIDE[kind] * metres) / Math.max(width, depth)));
      return new Painting(kind, along(width), along(depth));
    }
    const { layers, blank, span } = PAINTINGS[kind];
    const { width: columns, height, levels } = unpackHeights(file.data);
    const rows = Math.floor(height / layers);
    return new Painting(
      kind,
      columns,
      rows,
      levels.slice(0, columns * rows * layers).map((level) => (level - blank) / span),
    );
  }

  /** From red, green, blue and opacity, as a canvas gives them. What is clear is blank. */
  static ofPixels(kind: PaintingKind, columns: number, rows: number, pixels: ArrayLike<number>): Painting {
    const painting = new Painting(kind, columns, rows);
    const { blank, span } = PAINTINGS[kind];
    const count = columns * rows;
    for (let pixel = 0; pixel < count; pixel++) {
      const channel = (index: number): number => pixels[pixel * 4 + index]!;
      const levels =
        kind === 'flow' ? [channel(0), channel(1)] : [0.2126 * channel(0) + 0.7152 * channel(1) + 0.0722 * channel(2)];
      levels.forEach(
        (level, layer) => (painting.shares[layer * count + pixel] = (((level - blank) / span) * channel(3)) / 255),
      );
    }
    return painting;
  }

  /** The layers of the pixel that lies at some shares of the way across and down. */
  at(across: number, down: number): Pair {
    const { columns, rows, shares } = this;
    const pixel = Math.floor(down * rows) * columns + Math.floor(across * columns);
    return [shares[pixel]!, shares[columns * rows + pixel] ?? 0];
  }

  /** Paints from one place on the map to another. A flow gets that direction, and so needs them to differ. */
  stroke(from: Pair, to: Pair, { radius: wanted, strength }: Brush, [width, , depth]: Triple): void {
    const { kind, columns, rows, shares } = this;
    const alongX = to[0] - from[0];
    const alongZ = to[1] - from[1];
    const length = Math.hypot(alongX, alongZ);
    if (kind === 'flow' && length === 0 && strength > 0) return;
    const targets = kind === 'flow' ? [alongX, alongZ].map((part) => (part / (length || 1)) * strength) : [strength];
    // A smaller brush could pass between the pixels.
    const radius = Math.max(wanted, width / columns, depth / rows);
    const span = (axis: 0 | 1, metres: number, count: number): Pair => [
      Math.max(Math.floor(((Math.min(from[axis], to[axis]) - radius) / metres + 0.5) * count), 0),
      Math.min(Math.ceil(((Math.max(from[axis], to[axis]) + radius) / metres + 0.5) * count), count),
    ];
    const [firstColumn, endColumn] = span(0, width, columns);
    const [firstRow, endRow] = span(1, depth, rows);
    for (let row = firstRow; row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        const x = ((column + 0.5) / columns - 0.5) * width - from[0];
        const z = ((row + 0.5) / rows - 0.5) * depth - from[1];
        const nearest = length > 0 ? clamp((x * alongX + z * alongZ) / length ** 2, 0, 1) : 0;
        const gap = Math.hypot(x - alongX * nearest, z - alongZ * nearest) / radius;
        const cover = clamp((1 - gap) / (1 - HARD_CORE), 0, 1);
        for (const [layer, target] of targets.entries()) {
          const at = (layer * rows + row) * columns + column;
          shares[at]! += (target - shares[at]!) * cover;
        }
      }
    }
  }

  toFile(name: string): EmbeddedFile {
    const { layers, blank, span } = PAINTINGS[this.kind];
    const levels = this.shares.map((share) => clamp(Math.round(blank + share * span), 0, 255));
    return { name, data: packHeights({ width: this.columns, height: this.rows * layers, levels }) };
  }
}
