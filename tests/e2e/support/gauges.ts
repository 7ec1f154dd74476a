// oxlint-disable typescript/unbound-method -- Patched methods are called with their own `this`.

/** A worker's prelude. It keeps the living GL objects in `self.living`, and the last context in `self.context`. */
export function trackGlObjects() {
  const gl = WebGL2RenderingContext.prototype;
  self.living = new Set();
  const kinds = ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'Program', 'Shader', 'VertexArray', 'Query'];
  for (const kind of [...kinds, 'TransformFeedback', 'Sampler', 'Sync']) {
    const making = kind === 'Sync' ? 'fenceSync' : `create${kind}`;
    const make = gl[making];
    const free = gl[`delete${kind}`];
    gl[making] = function (...args) {
      const made = make.apply(this, args);
      self.context = this;
      self.living.add(made);
      return made;
    };
    gl[`delete${kind}`] = function (object) {
      self.living.delete(object);
      free.call(this, object);
    };
  }
}

export const glObjectsIn = (worker) =>
  worker.evaluate(() => {
    const counts = {};
    for (const { constructor } of self.living) counts[constructor.name] = (counts[constructor.name] ?? 0) + 1;
    return counts;
  });

/** The megabytes that the page and each of its workers keep after a collection, and the page's nodes and listeners. */
export async function memoryOf(page) {
  const session = await page.context().newCDPSession(page);
  const weigh = async (send) => {
    await send('HeapProfiler.collectGarbage');
    await send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await send('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize) / 1e6;
  };
  const ownWorkers = new Set(page.workers().map((worker) => worker.url()));
  let workers = 0;
  let asked = 0;
  for (const { targetId, url } of (await session.send('Target.getTargets')).targetInfos) {
    if (!ownWorkers.has(url)) continue;
    const { sessionId } = await session.send('Target.attachToTarget', { targetId });
    workers += await weigh(async (method) => {
      const id = ++asked;
      const answer = new Promise((resolve) =>
        session.on('Target.receivedMessageFromTarget', ({ message }) => {
          if (JSON.parse(message).id === id) resolve(JSON.parse(message).result);
        }),
      );
      await session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
      return answer;
    });
  }
  const own = await weigh((method) => session.send(method));
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  await session.detach();
  return { page: own, workers, elements: nodes, listeners: jsEventListeners };
}
