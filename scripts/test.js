import { installBrowser, installDependencies, must } from './setup.js';

installDependencies();
await installBrowser();
must('npm', 'run', '--silent', 'build');
must('npx', 'vitest', 'run');
must('npx', 'playwright', 'test');
