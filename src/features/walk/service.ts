import type { ServiceHost } from '../../worker/service';

declare module '../../worker/service' {
  interface Services {
    walk: typeof WalkService;
  }
}

/** Hands the simulation the keys that are pressed over the viewport. */
export default class WalkService {
  constructor(private readonly host: ServiceHost) {}

  set(key: string, isDown: boolean): void {
    this.host.simulation?.controls.setKey(key, isDown);
  }

  act(name: string): void {
    this.host.simulation?.controls.act(name);
  }

  releaseAll(): void {
    this.host.simulation?.controls.releaseKeys();
  }
}
