// Builds what `import … from 'flockwright'` gives, and its types, into dist/runtime.
import { readdirSync, readFileSync, rmSync, writeFileSync, existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build, parseSync, Visitor } from 'vite';
import { must } from './setup.js';

const outDir = 'dist/runtime';

/** A Simulation defaults to every node. The runtime hands it the nodes, and fetches the rarer ones on demand. */
const commonNodes = {
  name: 'common nodes',
  enforce: 'pre',
  resolveId: (source) => (source === '../../nodes' ? resolve('nodes/common.ts') : undefined),
};

/** Only the editor shows a node's help, and it is a sixth of the weight. */
const withoutHelp = {
  name: 'without help',
  enforce: 'pre',
  transform(code, file) {
    if (!file.startsWith(resolve('nodes').replaceAll('\\', '/'))) return undefined;
    const spans = [];
    const Property = ({ key, value, shorthand }) =>
      !shorthand && ['help', 'formula', 'keywords'].includes(key.name) && spans.push(value);
    new Visitor({ Property }).visit(parseSync(file, code).program);
    return spans.reduceRight((text, { start, end }) => `${text.slice(0, start)}undefined${text.slice(end)}`, code);
  },
};

await build({
  configFile: false,
  logLevel: 'warn',
  plugins: [commonNodes, withoutHelp],
  build: {
    outDir,
    target: 'es2023',
    lib: { entry: 'src/runtime/index.ts', formats: ['es'], fileName: 'index' },
    rolldownOptions: { output: { minify: true } },
  },
});

const types = join(outDir, 'types');
const config = join(outDir, 'tsconfig.json');
const compilerOptions = {
  noEmit: false,
  noCheck: true,
  declaration: true,
  emitDeclarationOnly: true,
  rootDir: '../..',
  outDir: 'types',
};
writeFileSync(
  config,
  JSON.stringify({ extends: '../../tsconfig.json', compilerOptions, include: ['../../src/runtime/index.ts'] }),
);
must('npx', 'tsc', '-p', config);
rmSync(config);

// Node's resolution wants an extension on each import. What the entry never reaches is left out.
const reached = new Set([resolve(types, 'src/runtime/index.d.ts')]);
for (const file of reached) {
  const text = readFileSync(file, 'utf8').replace(/(from |import\()(['"])(\.[^'"]*)\2/g, (_, lead, mark, path) => {
    const full = existsSync(resolve(dirname(file), `${path}.d.ts`)) ? path : `${path}/index`;
    reached.add(resolve(dirname(file), `${full}.d.ts`));
    return `${lead}${mark}${full}.js${mark}`;
  });
  writeFileSync(file, text);
}
for (const name of readdirSync(types, { recursive: true }))
  if (name.endsWith('.d.ts') && !reached.has(resolve(types, name))) rmSync(join(types, name));
