import { posesOf, type Figure } from '../formats/animation/shot';
import type { Look } from '../ir/scene';
import type { AnimatedCast } from './formats';

/** Nothing, for a species that plays no clips. Only one that does fetches the code. */
export async function playedFigureFor(look: Look): Promise<Figure | undefined> {
  return look.clips && (await import('./played-figure')).playedFigureOf(look);
}

/** What the size of a bake and its losses depend on, for each species that plays clips. */
export async function animatedCastsOf(
  species: readonly { readonly name: string; readonly count: number; readonly look: Look }[],
): Promise<AnimatedCast[]> {
  const casts: AnimatedCast[] = [];
  for (const { name, count, look } of species) {
    const figure = await playedFigureFor(look);
    if (!figure) continue;
    const { parts } = figure.played!;
    const textures = [...new Set(parts.flatMap(({ texture }) => texture ?? []))];
    casts.push({
      name,
      agents: count,
      poses: posesOf(figure).length,
      vertices: figure.rest.length / 3,
      isSmooth: parts.some(({ isFlat }) => !isFlat),
      textureBytes: textures.reduce((sum, { bytes }) => sum + bytes.length, 0),
    });
  }
  return casts;
}
