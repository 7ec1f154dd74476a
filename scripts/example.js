// Serves the three.js example, with the package installed from its tarball as a game would have it.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installDependencies, must } from './setup.js';

installDependencies();
const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
// Packing builds it.
must('npm', 'pack', '--silent', '--pack-destination', folder);
process.chdir('examples/three');
must('npm', 'install', '--no-save', '--no-package-lock', '--no-audit', join(folder, readdirSync(folder)[0]));
rmSync(folder, { recursive: true });
must('npm', 'start', '--', ...process.argv.slice(2));
