import type { BuildContext } from '../../../src/sdk';

/** For a node that leads walkers and heeds no heights. `does` says what it does instead, and the remedy. */
export function warnIfOnLevel(does: string, context: BuildContext): void {
  if (!context.hasFloors) return;
  context.impose({
    fitTo({ walksOn }) {
      if (walksOn.length > 0) context.warn(`Its walkers are on a level that may have several floors, and it ${does}`);
    },
  });
}
