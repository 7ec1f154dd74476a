import type { ServiceHost } from '../../worker/service';

declare module '../../worker/service' {
  interface Services {
    shapes: typeof ShapesService;
  }
}

export default class ShapesService {
  constructor(private readonly host: ServiceHost<'updated'>) {}

  updated(): void {
    this.host.send('updated');
  }

  async points(paths: readonly (readonly string[])[]): Promise<Float32Array[]> {
    const { previewPoints } = await import('./preview-points');
    return this.host.simulation ? previewPoints(this.host.simulation, paths) : [];
  }
}
