import type { AnimatedCast, StillSizes } from '../../bake/formats';
import { drawnSpeciesOf } from '../../bake/instances';
import type { Moment } from '../../bake/scrubber';
import type { Poses } from '../../simulation/poses';
import type { FollowedAgent } from '../../viewport/chase';
import type { DrawnSpecies, View } from '../../viewport/types';
import type { Service, ServiceHost } from '../../worker/service';

declare module '../../worker/service' {
  interface Services {
    timeline: typeof TimelineService;
  }
}

/** Shows the timeline's frames in the viewport, and takes pictures of it. It sends a message when it lets a frame go. */
export default class TimelineService implements Service {
  private held: readonly Poses[] | undefined;
  private isJumping = false;

  constructor(private readonly host: ServiceHost<'released'>) {}

  /** The run goes on from there, so Play, Step and the probe all follow the playhead. */
  hold({ poses, snapshot }: Moment): void {
    const { host } = this;
    host.selector.guarded(() => host.simulation?.restore(snapshot));
    this.held = poses;
    this.isJumping = true;
    host.notify((service) => service.updated?.(true));
    this.isJumping = false;
    host.changed();
  }

  release(): void {
    if (!this.held) return;
    this.held = undefined;
    this.host.send('released');
    this.host.changed();
  }

  /** Draws once at another size, and then as it was, before the screen can show the difference. */
  picture(wanted: View, shown: View): Promise<Blob> {
    const { composer, simulation, canvas } = this.host;
    const lag = composer.frame?.lag ?? 0;
    const now = simulation?.time ?? 0;
    const walker = simulation?.controls.walker;
    composer.draw(wanted, now, lag, false, walker);
    const picture = canvas.convertToBlob({ type: 'image/png' });
    composer.draw(shown, now, lag, false, walker);
    this.host.changed();
    return picture;
  }

  async animatedCasts(): Promise<AnimatedCast[]> {
    const species = this.host.simulation?.species ?? [];
    return species.some(({ look }) => look.clips)
      ? (await import('../../bake/animated-casts')).animatedCastsOf(species)
      : [];
  }

  async stillSizes(): Promise<StillSizes | undefined> {
    const { stillSizesOf } = await import('../../bake/still-sizes');
    const scene = this.host.simulation?.scene();
    return scene && stillSizesOf(scene);
  }

  followed(): FollowedAgent | undefined {
    return this.host.composer.chase.followed;
  }

  agentsToDraw(): DrawnSpecies[] | undefined {
    return this.held && drawnSpeciesOf(this.host.simulation?.species ?? [], this.held);
  }

  updated(isFresh: boolean): void {
    if (isFresh && !this.isJumping) this.release();
  }

  stepped(): void {
    this.release();
  }
}
