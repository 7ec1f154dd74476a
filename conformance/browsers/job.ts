import { deflateSync } from 'node:zlib';
import type { Skip } from '../check';
import type { Page } from './page';

/** Says what it found to be right, and throws at the first thing that is wrong. */
export type Job = (page: Page) => Promise<string | Skip>;

/** Its birds have a colour that nothing else in the viewport has. */
export const SMALL_FLOCK = {
  flockwright: 1,
  title: 'Small flock',
  nodes: {
    pull: { type: 'parameter', title: 'Pull', position: [0, 0], inputs: { value: 2, high: 8 } },
    gather: { type: 'cohesion', position: [260, 0], inputs: { weight: { from: 'pull' } } },
    roam: { type: 'wander', position: [260, 160] },
    birds: {
      type: 'species',
      position: [520, 0],
      inputs: { count: 40, size: 3, minSpeed: 4, colour: '#ff00ff', steering: { from: 'gather' } },
    },
  },
};

export function openGraph(page: Page, graph: object = SMALL_FLOCK, query = ''): Promise<void> {
  const data = deflateSync(JSON.stringify(graph)).toString('base64url');
  return page.open(`${page.site.served}${query}#graph=1.${data.length}.${data}`);
}

export async function hasTitle(page: Page, title: string): Promise<void> {
  await page.until(`the title ${title}`, async () => (await page.driver.getTitle()) === `${title} · Flockwright`);
}
