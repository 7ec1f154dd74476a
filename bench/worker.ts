import { expose } from 'comlink';
import { GpuError, rendererOf } from '../src/backends/gpu/device';
import { gpuBackend, type GpuBackend } from '../src/backends/gpu/gpu';
import type { Row } from './report';
import type { Trial } from './timing';

const files = import.meta.glob<Record<string, Trial>>('./trials/*.ts', { eager: true, import: 'default' });
const TRIALS: Record<string, Trial> = Object.assign({}, ...Object.values(files));

const gl = new OffscreenCanvas(1, 1).getContext('webgl2', { powerPreference: 'high-performance' });

function openGpu(): GpuBackend | undefined {
  try {
    return gl ? gpuBackend(gl) : undefined;
  } catch (error) {
    if (error instanceof GpuError) return undefined;
    throw error;
  }
}

const gpu = openGpu();

const trials = {
  names: (): string[] => Object.keys(TRIALS),
  renderer: (): string => (gpu ? rendererOf(gpu.device.gl) : 'no WebGL2 with float targets'),
  run: (name: string): Row[] | Promise<Row[]> => TRIALS[name]!(gpu),
};

export type TrialWorker = typeof trials;
expose(trials);
