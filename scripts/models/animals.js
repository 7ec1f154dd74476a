// Writes the examples' animated models: node scripts/models/animals.js FOLDER
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { person } from './person.js';
import { deer, wolf } from './quadrupeds.js';
import { starling } from './starling.js';

const folder = process.argv[2] ?? '.';
mkdirSync(folder, { recursive: true });
for (const model of [starling(), person(), deer(), wolf()]) {
  const file = join(folder, `${model.name}.glb`);
  writeFileSync(file, await model.glb());
  const triangles = Object.values(model.triangles).flat().length;
  console.log(`${file}: ${triangles} triangles; ${model.clips.map(({ name }) => name).join(', ')}`);
}
