// Writes the package's type declarations into dist.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { must, stop } from './setup.js';

const TYPES = join('dist', 'runtime', 'types');
const ENTRIES = {
  'runtime/index': 'src/runtime/index',
  'runtime/worker': 'src/runtime/worker/index',
  'runtime/worker-serve': 'src/runtime/worker/serve',
  'three/index': 'src/three/index',
};
const IMPORTED = /(?<=^(?:import|export) .*from ['"]|import\(['"])[^'"]+/gm;
/** A game that imports the helper has this too. */
const PEER = 'three';

must('npx', 'tsc', '-p', 'tsconfig.types.json');

const reached = new Set(Object.values(ENTRIES).map((entry) => join(TYPES, `${entry}.d.ts`)));
for (const file of reached) {
  // Our imports name no extension, which NodeNext needs.
  const spelt = readFileSync(file, 'utf8').replace(IMPORTED, (name) => {
    if (name === PEER) return name;
    if (!name.startsWith('.')) stop(`${file} needs the types of ${name}, which a game will not have.`);
    const whole = existsSync(join(dirname(file), `${name}.d.ts`)) ? name : `${name}/index`;
    reached.add(join(dirname(file), `${whole}.d.ts`));
    return `${whole}.js`;
  });
  writeFileSync(file, spelt);
}
for (const name of readdirSync(TYPES, { recursive: true }))
  if (name.endsWith('.d.ts') && !reached.has(join(TYPES, name))) rmSync(join(TYPES, name));
for (const [name, entry] of Object.entries(ENTRIES))
  writeFileSync(`dist/${name}.d.ts`, `export * from '../runtime/types/${entry}.js';\n`);
