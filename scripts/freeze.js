// Adds what is new to the lists in tests/samples. It changes no entry that is there.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'vite';

const server = await createServer({
  configFile: false,
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
});
const load = (path) => server.ssrLoadModule(path);
const { flagsOf, nodesOf, withAdditions } = await load('/tests/support/promises.ts');
const { library } = await load('/nodes/index.ts');
const { program } = await load('/src/cli/program.ts');
const runtime = await load('/src/runtime/index.ts');

const read = (name) => JSON.parse(readFileSync(`tests/samples/${name}`, 'utf8'));

function freeze(name, released, present) {
  const before = existsSync(`tests/samples/${name}`) ? read(name) : {};
  const after = withAdditions(before, present, read(released));
  const lines = Object.entries(after).map(([key, value]) => `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  writeFileSync(`tests/samples/${name}`, `{\n${lines.join(',\n')}\n}\n`);
  const grown = Object.keys(after).filter((key) => JSON.stringify(after[key]) !== JSON.stringify(before[key]));
  console.log(`${name}: ${grown.length > 0 ? `added to ${grown.join(', ')}` : 'nothing new'}`);
}

/** As the released list spells it, where it has the command. */
function usageOf(command) {
  const released = Object.keys(read('released-commands.json')).find((key) => key.split(' ')[0] === command.name());
  return (
    released ?? [command.name(), ...command.registeredArguments.map((each) => each.name().toUpperCase())].join(' ')
  );
}

const flockSource = readFileSync('src/runtime/flock.ts', 'utf8');
const isPublic = (name) => name !== 'constructor' && !new RegExp(`private (get )?${name}\\(`).test(flockSource);

const flock = await runtime.loadFlock({ flockwright: 1, nodes: {} });
const commands = [program, ...program.commands];
freeze('added-nodes.json', 'released-nodes.json', nodesOf(library));
freeze(
  'added-commands.json',
  'released-commands.json',
  Object.fromEntries(commands.map((command) => [usageOf(command), flagsOf(command)])),
);
freeze('added-names.json', 'public-names.json', {
  exports: Object.keys(runtime),
  flock: Object.getOwnPropertyNames(Object.getPrototypeOf(flock)).filter(isPublic),
  worker: Object.keys(await load('/src/runtime/worker/index.ts')),
  'worker/serve': Object.keys(await load('/src/runtime/worker/serve.ts')),
  three: Object.keys(await load('/src/three/index.ts')),
});
flock.dispose();
await server.close();
