// Writes the package's type declarations into dist/runtime.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { must, stop } from './setup.js';

const TYPES = join('dist', 'runtime', 'types');
const ENTRIES = { index: 'src/runtime/index' };
/** A game that imports the helper has this too. It has no other package of ours to take types from. */
const PEER = 'three';

must('npx', 'tsc', '-p', 'tsconfig.types.json');

const reached = new Set(Object.values(ENTRIES).map((entry) => join(TYPES, `${entry}.d.ts`)));
for (const file of reached) {
  for (const [, name] of readFileSync(file, 'utf8').matchAll(
    /(?:^(?:import|export) .*from |import\()['"]([^'"]+)['"]/gm,
  )) {
    if (name === PEER) continue;
    if (!name.startsWith('.')) stop(`${file} needs the types of ${name}, which a game will not have.`);
    const path = join(dirname(file), name);
    reached.add([`${path}.d.ts`, join(path, 'index.d.ts')].find(existsSync));
  }
}
for (const name of readdirSync(TYPES, { recursive: true }))
  if (name.endsWith('.d.ts') && !reached.has(join(TYPES, name))) rmSync(join(TYPES, name));

// Our imports name no extension, which NodeNext allows only in CommonJS. The entries stay ES modules, as the code is.
writeFileSync(join(TYPES, 'package.json'), '{ "type": "commonjs" }\n');
for (const [name, entry] of Object.entries(ENTRIES))
  writeFileSync(`dist/runtime/${name}.d.ts`, `export * from './types/${entry}.js';\n`);
