// Runs conformance/run.ts through Vite, which the node library needs in order to list its files.
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

await runnerImport(fileURLToPath(new URL('../conformance/run.ts', import.meta.url)));
