import type { Regl } from 'regl';
import { clamp } from '../../geometry/clamp';
import type { Instances } from '../../ir/instances';
import { InstanceVertices } from './instances';

const TRAIL_SECONDS = 1.6;
const MOST_SNAPSHOTS = 26;
/** An agent that went further than this between two snapshots has turned too much for one straight stretch. */
const LONGEST_STRETCH = 0.16;

export interface TrailPart {
  readonly instances: InstanceVertices;
  /** The time that it covers, before the snapshot. */
  readonly seconds: number;
  readonly opacity: number;
}

/** The last few snapshots of a flock's instances. Larger flocks keep fewer, and so have shorter trails. */
export class Trail {
  private snapshots: { instances: InstanceVertices; time: number; seconds: number }[] = [];
  private length = TRAIL_SECONDS;

  constructor(
    private readonly regl: Regl,
    private readonly mostPoints: number,
  ) {}

  record(flock: Instances, time: number): void {
    const wanted = clamp(Math.floor(this.mostPoints / Math.max(flock.count, 1)), 0, MOST_SNAPSHOTS);
    const interval = Math.min(TRAIL_SECONDS / Math.max(wanted, 1), LONGEST_STRETCH * 0.7);
    if (time < (this.snapshots.at(-1)?.time ?? 0) || this.snapshots.length > wanted) this.clear();
    const seconds = time - (this.snapshots.at(-1)?.time ?? -Infinity);
    this.length = interval * Math.max(wanted, 1);
    if (seconds < interval || wanted === 0) return;
    const instances =
      this.snapshots.length === wanted ? this.snapshots.shift()!.instances : new InstanceVertices(this.regl);
    instances.fill(flock);
    this.snapshots.push({ instances, time, seconds: Math.min(seconds, LONGEST_STRETCH) });
  }

  /** `present` joins the last snapshot to where the agents are now. */
  stretches(present: InstanceVertices, time: number): TrailPart[] {
    const sinceLast = clamp(time - (this.snapshots.at(-1)?.time ?? -Infinity), 0, LONGEST_STRETCH);
    return [...this.snapshots, { instances: present, time, seconds: sinceLast }]
      .map((snapshot) => ({ ...snapshot, opacity: 0.5 * (1 - (time - snapshot.time) / this.length) }))
      .filter(({ opacity, seconds }) => opacity > 0 && seconds > 0);
  }

  clear(): void {
    for (const { instances } of this.snapshots.splice(0)) instances.destroy();
  }
}
