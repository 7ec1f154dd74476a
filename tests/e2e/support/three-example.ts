import { build } from 'vite';

/** Opens examples/three, with another graph file in place of its own if one is given. */
export async function openThreeExample(page, outDir, graphFile) {
  const alias = graphFile ? { 'flockwright/graphs/grazing-herd.json': graphFile } : {};
  await build({
    root: 'examples/three',
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    build: { outDir, minify: false },
  });
  await page.route('**/*', (route) => route.fulfill({ path: outDir + new URL(route.request().url()).pathname }));
  await page.setViewportSize({ width: 400, height: 280 });
  await page.goto('/index.html');
  await page.waitForFunction(() => window.flock?.steps > 0);
}

/** Each animal as three.js draws it: its height over the ground's mesh, and its distance from the fox and the middle. */
export const animalsIn = (page) =>
  page.evaluate(() => {
    const { herd, ground, fox } = window;
    const { width, height: depth } = ground.geometry.parameters;
    return Array.from({ length: herd.count }, (_, at) => {
      const [x, y, z] = herd.instanceMatrix.array.subarray(at * 16 + 12);
      const under = Math.round((z / depth + 0.5) * 96) * 97 + Math.round((x / width + 0.5) * 96);
      return {
        y,
        altitude: y - ground.geometry.attributes.position.getY(under),
        gap: Math.hypot(x - fox.position.x, z - fox.position.z),
        range: Math.hypot(x, z),
      };
    });
  });
