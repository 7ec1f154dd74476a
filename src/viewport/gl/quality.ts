import { clamp } from '../../geometry/clamp';
import type { View } from '../types';
import type { BackdropQuality } from './backdrop';

/** The most agents that get each kind of drawing. */
export interface Detail {
  readonly meshes: number;
  readonly sprites: number;
  readonly shadows: number;
  readonly trailPoints: number;
  /** The opacity below which a shadow is left out. */
  readonly faintestShadow: number;
  /** The length in CSS pixels from which a body is a mesh. */
  readonly meshPixels: number;
}

export const HARDWARE: Detail = {
  meshes: 16_384,
  sprites: 400_000,
  shadows: 200_000,
  trailPoints: 1_500_000,
  faintestShadow: 0.01,
  meshPixels: 13,
};
export const SOFTWARE: Detail = {
  meshes: 400,
  sprites: 20_000,
  shadows: 6000,
  trailPoints: 36_000,
  faintestShadow: 0.08,
  meshPixels: 24,
};

/** In pixels. WebGL2 promises points of only one. */
const LEAST_SPRITE = 63;

/** Where points are too small to hold sprites, every body that can be is a mesh. */
export function fitToPoints(detail: Detail, largestPoint: number): Detail {
  return largestPoint < LEAST_SPRITE ? { ...detail, meshes: HARDWARE.meshes, meshPixels: 1 } : detail;
}

/** How long the picture must stay the same before it is drawn in full. */
const SETTLE_MILLISECONDS = 220;
/** A slow draft is then on the screen, and does not wait in the GPU's queue behind the full picture. */
const SETTLE_FRAMES = 4;
const QUICK_FRAME = 20;
const SLOW_FRAME = 37;
const STALL = 600;
const LEAST_SCALE = 0.5;
const SCALE_STEP = 0.25;
/** So many quick or slow frames more than the others change the resolution. */
const PATIENCE = 4;

/** Chooses resolutions from how long frames take. Whatever holds still is drawn sharp on any machine. */
export class Quality {
  private draftScale: number;
  private balance = 0;
  private strain = 0;
  private key = '';
  private changedAt = 0;
  private stillFrames = 0;
  private frameAt = 0;
  private wasPainted = false;
  private painted: BackdropQuality | undefined;

  constructor(private readonly isSoftware: boolean) {
    this.draftScale = isSoftware ? LEAST_SCALE : 2;
  }

  get isDraft(): boolean {
    return this.painted !== undefined;
  }

  /** How to paint the backdrop in this frame, if at all. `key` differs whenever its picture would. */
  backdrop(key: string, { pixelRatio, isFinal }: View): BackdropQuality | undefined {
    const now = performance.now();
    const best = Math.max(pixelRatio, this.isSoftware ? 1.5 : 2);
    this.time(now - this.frameAt, best);
    const isChanged = key !== this.key;
    this.frameAt = now;
    this.wasPainted = isChanged;
    this.key = key;
    this.stillFrames = isChanged ? 0 : this.stillFrames + 1;
    if (isChanged) {
      const scale = isFinal ? best : Math.min(this.draftScale, best);
      const wanted = { scale, isRough: scale < 1 };
      this.changedAt = now;
      this.painted = wanted.scale < best ? wanted : undefined;
      return wanted;
    }
    if (!this.painted || now - this.changedAt < SETTLE_MILLISECONDS || this.stillFrames < SETTLE_FRAMES)
      return undefined;
    this.painted = undefined;
    return { scale: best, isRough: false };
  }

  /** Software GL on a dense screen gives up the extra pixels while the flock moves, if it cannot keep up. */
  pixelRatio({ pixelRatio }: View, isMoving: boolean): number {
    return isMoving && this.isSoftware && this.strain >= PATIENCE ? Math.min(pixelRatio, 1) : pixelRatio;
  }

  private time(milliseconds: number, best: number): void {
    if (milliseconds > STALL) return;
    const verdict = +(milliseconds < QUICK_FRAME) - +(milliseconds > SLOW_FRAME);
    if (!this.wasPainted) {
      if (this.strain < PATIENCE) this.strain = Math.max(0, this.strain - verdict);
      return;
    }
    this.balance += verdict > 0 ? 0.1 : verdict;
    if (Math.abs(this.balance) < PATIENCE) return;
    this.draftScale = clamp(this.draftScale + Math.sign(this.balance) * SCALE_STEP, LEAST_SCALE, best);
    this.balance = 0;
  }
}
