import { GpuExecutor } from '../backends/gpu/gpu';
import { rowWidth } from '../simulation/agents';
import type { Simulation } from '../simulation/simulation';

export function isOnGpu({ executor }: Simulation): boolean {
  return executor instanceof GpuExecutor;
}

/** A copy of every species' rows as they are now. It never makes a frame wait for the GPU. */
export function copyRows({ executor, species }: Simulation): Promise<Float32Array[]> {
  return Promise.all(
    species.map(async (_, index) =>
      executor instanceof GpuExecutor ? executor.readLater(index) : executor.read(index).slice(),
    ),
  );
}

export function bytesOf({ species }: Simulation): number {
  return species.reduce((sum, { count, plan }) => sum + count * rowWidth(plan) * 4, 0);
}
