import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import Papa from 'papaparse';
import { button, centreOf, documentOf, downloaded, enter, field, reload, start, statusOf } from './support/app';
import { testWithoutGl as test, withNodes } from './support/app';

/** Its birds flee from the pointer, which a sweep's runs do not have. */
const SHY = withNodes({
  flee: { type: 'player-flee', inputs: { radius: 100 } },
  birds: { type: 'species', inputs: { count: 20, steering: { from: ['gather', 'roam', 'flee'] } } },
});

async function study(page, item) {
  await button(page, 'Study').click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

async function pointAtFlock(page) {
  const { x, y } = await centreOf(page.locator('.view-frame'));
  await page.mouse.move(x, y, { steps: 2 });
}

const speedShown = (page) => page.getByRole('figure', { name: 'Speed' }).getByRole('status').last();
const short = (value) => String(Number(Number(value).toPrecision(3)));

test('a sweep keeps its texts and results, fits beside a twin run, plays a cell to its step, and leaves as a figure @long', async ({
  page,
  context,
}) => {
  const vary = [
    { input: 'pull.value', values: [1, 3] },
    { input: 'roam.weight', values: [1, 2] },
  ];
  await page.setViewportSize({ width: 1280, height: 600 });
  await start(page, { ...SHY, sweep: { vary, steps: 53, seeds: 2 } });
  await study(page, 'Sweep');
  const values = field(page, 'Values of pull.value');
  await values.fill('1, 2, x');
  await button(page, 'Run').click();
  await expect(page.getByText(/Nothing was run.*"x" is not a number/)).toBeVisible();
  await values.press('Escape');
  await reload(page);
  await study(page, 'Sweep');
  await expect(values).toHaveValue('1, 2, x');
  await enter(page, 'Values of pull.value', '0,5, 1,5');
  await expect(values).toHaveAccessibleDescription(/^2 values: 0.5; 1.5/);
  await enter(page, 'Seeds', '2,5');
  await button(page, 'Run').click();
  await expect(page.getByText(/Nothing was run. Seeds/)).toBeVisible();
  await field(page, 'Seeds').fill('2');
  await field(page, 'Values of roam.weight').fill('0\n1:8:1');
  await button(page, 'Run').click();
  await expect(page.getByText('36 of 36 runs')).toBeVisible();
  await expect(button(page, 'Run')).toBeVisible();
  const saveRuns = async () => (await downloaded(page, () => button(page, 'Save the runs as CSV').click())).text;
  const runs = await saveRuns();

  await reload(page);
  await study(page, 'Twin run');
  await study(page, 'Sweep');
  expect(await saveRuns()).toBe(runs);
  const cells = page.getByRole('table', { name: 'Heat map' }).getByRole('button');
  await expect(cells).toHaveCount(18);
  const isCutOff = (box) =>
    [box, ...box.querySelectorAll('button')].some((each) => each.scrollWidth > each.clientWidth);
  expect(await page.locator('.sweep-view').evaluate(isCutOff)).toBe(false);

  await field(page, 'Measure').selectOption('speed');
  await page.getByTitle(/Play Pull 1.5, .* 3$/).click();
  await button(page, 'Play seed 2').click();
  await pointAtFlock(page);
  const { speed } = Papa.parse(runs, { header: true }).data.find(
    (row) => `${row['pull.value']} ${row['roam.weight']} ${row.seed}` === '1.5 3 2',
  );
  await expect(
    page.getByText(`seed 2: stopped at step 53. Speed (m/s) is ${short(speed)}, as in the sweep.`),
  ).toBeVisible();
  expect(await statusOf(page)).toMatchObject({ steps: 53, playing: false });
  await expect(page.getByText('has changed since')).toBeHidden();
  await expect(button(page, 'Back to my values')).toBeVisible();

  await button(page, 'Figure').click();
  const svg = await downloaded(page, () => button(page, 'Save SVG').click());
  expect([svg.text.match(/ ± \d|>± \d/g).length, svg.text.includes('>Speed (m/s)<')]).toEqual([18, true]);
  const [png] = await Promise.all([page.waitForEvent('download'), button(page, 'Save PNG').click()]);
  const { width, data, resolution } = decode(readFileSync(await png.path()));
  expect([width, Array.from(data.subarray(0, 4)), resolution.x, data.includes(0)]).toEqual([
    2000,
    [255, 255, 255, 255],
    11_811,
    true,
  ]);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy PNG').click();
  await expect(page.getByText('Copied as PNG.')).toBeVisible();
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png']);
  await button(page, 'Copy SVG').click();
  await expect(page.getByText('Copied as SVG.')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(svg.text);
  await page.keyboard.press('Escape');

  await study(page, 'Measures');
  await expect(speedShown(page)).toHaveText(short(speed));
  await button(page, 'Figure of Speed').click();
  const twins = await downloaded(page, () => button(page, 'Save SVG').click());
  expect(twins.text).toMatch(/>Time \(s\)<.*>A<.*>B<.*From A to B: Pull/s);
  await page.keyboard.press('Escape');

  await page.evaluate(() => window.flockwright.store.edit((document) => ({ ...document, timeStep: 0.01 })));
  await reload(page);
  await study(page, 'Sweep');
  await expect(page.getByText('The graph has changed since these runs.')).toBeVisible();
});

/** The texts of a page's pictures that leave their picture, or lie over another. */
function misplacedTexts() {
  return [...document.querySelectorAll('svg')].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll('text')].map((text) => [text.textContent, text.getBoundingClientRect()]);
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
    const isOutside = (box) =>
      box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom;
    return texts
      .filter(([, box]) => isOutside(box) || texts.some(([, other]) => other !== box && overlap(box, other)))
      .map(([text]) => text);
  });
}

test('a report keeps long names whole and apart, and its link plays to its numbers @long', async ({
  page,
  baseURL,
}, info) => {
  const long =
    'The very long name <b>that someone gave to this one node, with Donaudampfschifffahrtsgesellschaftskapitän';
  const graph = {
    ...SHY,
    title: long,
    nodes: {
      ...SHY.nodes,
      pull: { ...SHY.nodes.pull, title: long },
      birds: { ...SHY.nodes.birds, title: `${long} 2` },
      grass: { type: 'field', title: `${long} 3`, inputs: { resolution: 16, start: 1 } },
      plot: { type: 'plot', inputs: { value: { from: 'gather' }, name: long } },
      bins: { type: 'histogram', inputs: { value: { from: 'gather' }, name: long } },
    },
    sweep: {
      steps: 33,
      vary: [
        { input: 'roam.weight', values: [1, 2.123456789] },
        { input: 'pull.value', values: [1, 2, 3.123456789] },
      ],
    },
  };
  await start(page, graph);
  await study(page, 'Lab report');
  const saved = await downloaded(page, () => button(page, 'Save the report').click());
  const [file, html] = ['graph.json', 'report.html'].map((name) => info.outputPath(name));
  writeFileSync(file, JSON.stringify(await documentOf(page)));
  const flags = ['--out', html, '--editor', baseURL, '--jobs', '1'];
  execFileSync(process.execPath, ['dist/cli/flockwright.js', 'report', file, ...flags], { stdio: 'pipe' });
  // Node and the browser may compress a link differently.
  const withoutLinks = (text) => text.replace(/#graph=[\w.-]*/g, '');
  expect(withoutLinks(readFileSync(html, 'utf8'))).toBe(withoutLinks(saved.text));

  await page.goto(pathToFileURL(html).href);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(long);
  expect(await page.evaluate(misplacedTexts)).toEqual([]);
  const table = page.getByRole('table').filter({ hasText: 'At 0.66 s' }).filter({ hasText: 'Speed (m/s)' });
  const column = (await table.locator('thead th').allTextContents()).indexOf('Speed (m/s)');
  const speed = await table.locator('tbody tr > *').nth(column).textContent();
  await page.getByRole('link', { name: 'This link' }).click();
  await pointAtFlock(page);
  await expect.poll(() => statusOf(page).catch(() => {})).toMatchObject({ steps: 33, playing: false, choice: 'cpu' });
  await expect(speedShown(page)).toHaveText(speed);
});
