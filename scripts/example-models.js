// Makes the level and the animals of the three.js example afresh, and puts them into its graph. Build first.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { meadow } from './models/meadow.js';
import { deer, wolf } from './models/quadrupeds.js';
import { must } from './setup.js';

const GRAPH = 'examples/three/meadow.json';
const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
const read = (file) => JSON.parse(readFileSync(file, 'utf8'));

function importAs(name, bytes, ...flags) {
  writeFileSync(join(folder, name), bytes);
  must('node', 'dist/cli/flockwright.js', 'import', join(folder, name), ...flags);
}

const level = join(folder, 'level.json');
importAs('meadow.glb', await meadow(), '--out', level);
const graph = read(GRAPH);
graph.nodes.level.inputs.file = read(level).nodes.mesh.inputs.file;
writeFileSync(GRAPH, JSON.stringify(graph));
for (const [species, model] of Object.entries({ deer: deer(), wolves: wolf() }))
  importAs(`${model.name}.glb`, await model.glb(), '--into', GRAPH, '--species', species, '--out', GRAPH);
rmSync(folder, { recursive: true });
