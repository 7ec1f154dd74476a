import { installDependencies, must, succeeds } from './setup.js';

installDependencies();
console.error('Building the editor…');
for (const mode of ['production', 'single-file', 'cli', 'runtime', 'three'])
  must('npx', 'vite', 'build', '--mode', mode, '--logLevel', 'error');
must('node', 'scripts/types.js');
process.exitCode = succeeds('node', 'dist/cli/flockwright.js', ...process.argv.slice(2)) ? 0 : 1;
