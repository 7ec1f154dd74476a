import { installDependencies, must, succeeds } from './setup.js';

installDependencies();
must('npm', 'run', '--silent', 'build');
process.exitCode = succeeds('node', 'dist/cli/flockwright.js', ...process.argv.slice(2)) ? 0 : 1;
