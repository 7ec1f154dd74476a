// The one trial that a page cannot run, since each of its starts needs a browser that has seen nothing.
const STARTS = 3;
const MOST_SECONDS = 1.5;
const PATCH = 120;
/** A patch of one colour makes a PNG of a few hundred bytes, and one of the landscape tens of thousands. */
const LEAST_PICTURE_BYTES = 4000;

/** The seconds from the navigation until a screenshot has the picture, and until the flock has taken ten steps. */
async function start(launch, url) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    const session = await page.context().newCDPSession(page);
    const began = performance.now();
    const seconds = () => (performance.now() - began) / 1000;
    await page.goto(url, { waitUntil: 'commit' });
    const middle = await page.waitForFunction(
      () => {
        if (window.flockwright?.engine.isStarting.value !== false) return undefined;
        const { x, y, width, height } = document.querySelector('.stage-picture').getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2 };
      },
      undefined,
      { polling: 10 },
    );
    const clip = { ...(await middle.jsonValue()), width: PATCH, height: PATCH, scale: 1 };
    const pictureBytes = async () =>
      Buffer.byteLength((await session.send('Page.captureScreenshot', { clip })).data, 'base64');
    while ((await pictureBytes()) < LEAST_PICTURE_BYTES)
      if (seconds() > 60) throw new Error('The viewport stayed blank.');
    const shown = seconds();
    await page.waitForFunction(() => window.flockwright.engine.status.value.steps >= 10, undefined, { polling: 10 });
    return { shown, moving: seconds() };
  } finally {
    await browser.close();
  }
}

/** A row of the benchmark's table, for the median of a few starts. */
export async function coldStartRow(launch, url) {
  const starts = [];
  while (starts.length < STARTS) starts.push(await start(launch, url));
  const median = (key) => starts.map((each) => each[key]).toSorted((a, b) => a - b)[STARTS >> 1];
  const measured = `${median('shown').toFixed(2)} s; ten steps by ${median('moving').toFixed(2)} s`;
  const verdict = median('shown') < MOST_SECONDS ? 'met' : 'missed';
  return `| The first flock on screen, from a cold start | ${measured} | under ${MOST_SECONDS} s | ${verdict} |`;
}
