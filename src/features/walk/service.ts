import type { Service, ServiceHost } from '../../worker/service';

declare module '../../worker/service' {
  interface Services {
    walk: typeof WalkService;
  }
}

/** Hands the simulation the keys that are pressed over the viewport. */
export default class WalkService implements Service {
  constructor(private readonly host: ServiceHost) {}

  set(key: string, isDown: boolean): void {
    const controls = this.host.simulation?.controls;
    controls?.setKey(key, isDown);
    if (key === 'f' && isDown) controls?.dropFood();
  }

  releaseAll(): void {
    this.host.simulation?.controls.releaseKeys();
  }

  setControls(): void {
    const { director, simulation } = this.host;
    if (simulation) director.walk(simulation);
  }
}
