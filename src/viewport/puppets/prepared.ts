// How the viewport gets at the code that draws clips, which only a graph that plays some fetches.
import type { Look } from '../../ir/scene';

type Drawing = typeof import('./drawing');

let drawing: Drawing | undefined;

/** Fetches and decodes what these species need before their clips can be drawn. */
export async function preparePuppets(looks: readonly Look[]): Promise<void> {
  for (const look of looks) {
    if (!look.clips) continue;
    drawing ??= await import('./drawing');
    await drawing.decodeTextures(look);
  }
}

/** Undefined until the first has been prepared. */
export function puppetDrawing(): Drawing | undefined {
  return drawing;
}
