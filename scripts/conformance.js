// Runs conformance/main.ts through Vite, which the node library needs in order to list its files.
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

const { module } = await runnerImport(fileURLToPath(new URL('../conformance/main.ts', import.meta.url)));
// npm runs scripts in the project's folder, but FOLDER is relative to where it was typed.
process.exitCode = await module.main(process.argv.slice(2), process.env.INIT_CWD ?? process.cwd(), console);
