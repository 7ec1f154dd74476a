// Writes the package's type declarations into dist/runtime.
import { writeFileSync } from 'node:fs';
import { must } from './setup.js';

must('npx', 'tsc', '-p', 'tsconfig.types.json');
// Our imports name no extension, which NodeNext allows only in CommonJS. The entry stays an ES module, as the code is.
writeFileSync('dist/runtime/types/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/runtime/index.d.ts', "export * from './types/src/runtime/index.js';\n");
