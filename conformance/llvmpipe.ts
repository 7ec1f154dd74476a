import type { LaunchOptions } from 'playwright-core';

/** Chromium on Mesa's software driver, which shares no compiler with SwiftShader and needs no display. */
export function onLlvmpipe(): Pick<LaunchOptions, 'args' | 'env'> {
  return {
    args: ['--use-gl=angle', '--use-angle=gl-egl', '--enable-gpu', '--ignore-gpu-blocklist'],
    env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: '1', GALLIUM_DRIVER: 'llvmpipe', EGL_PLATFORM: 'surfaceless' },
  };
}
