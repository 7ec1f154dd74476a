// Links the app's chunks, in the page and in each worker. A chunk is a function, so the page can hand a worker the code
// that it already has. Nothing is fetched twice, and the worker is a classic one, which is all that file:// allows.

/** `folder` is where missing chunks and assets are. The single file has none, and gives `assets` as data addresses. */
// oxlint-disable-next-line no-unused-vars -- The build appends the call.
function installChunks(folder, assets) {
  const factories = new Map();
  const modules = new Map();
  const fetches = new Map();

  function require(path) {
    const name = path.replace('./', '');
    if (!modules.has(name)) {
      const module = { exports: {} };
      modules.set(name, module);
      factories.get(name)(require, module.exports, module);
    }
    return modules.get(name).exports;
  }

  async function fetchChunk(name) {
    if (factories.has(name)) return undefined;
    if (!self.document) return self.importScripts(folder + name);
    if (!fetches.has(name)) {
      const fetched = new Promise((onload, refuse) => {
        const onerror = () => refuse(new Error(`${name} could not be fetched.`));
        document.head.append(Object.assign(document.createElement('script'), { src: folder + name, onload, onerror }));
      });
      fetches.set(
        name,
        fetched.finally(() => fetches.delete(name)),
      );
    }
    return fetches.get(name);
  }

  self.flockwrightChunks = {
    require,
    define: (name, factory) => void factories.set(name, factory),
    fetch: (names) => Promise.all(names.map(fetchChunk)),
    asset: (name) => assets?.[name] ?? folder + name,
    worker(entry, options) {
      const lines = [
        `URL.revokeObjectURL(location.href);(${String(installChunks)})(${JSON.stringify(folder)});`,
        ...[...factories].map(([name, factory]) => `flockwrightChunks.define("${name}",${String(factory)});`),
        `flockwrightChunks.require("${entry}");`,
      ];
      return new Worker(URL.createObjectURL(new Blob(lines, { type: 'text/javascript' })), options);
    },
  };
}
