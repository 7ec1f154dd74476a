import { useEffect } from 'preact/hooks';
import type { LayerProps, Tool } from '../tool';
import { tellStudy } from './study';

/** In pixels beyond the body. Agents are small and they move. */
const CLICK_REACH = 18;

function Layer({ engine }: LayerProps): null {
  useEffect(() => {
    const { clicked } = engine.viewpoint;
    const before = clicked.peek();
    return clicked.subscribe((pixel) => {
      if (!pixel || pixel === before) return;
      tellStudy(engine, async (study) => {
        const found = await study.pick(pixel, CLICK_REACH);
        if (found) engine.picked.value = found;
      });
    });
  }, [engine]);
  return null;
}

export default { Layer } satisfies Tool;
