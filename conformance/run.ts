// The checks run while this is being imported, since Vite loads nothing on demand once that is over.
import { main } from './main';

// npm runs scripts in the project's folder, but FOLDER is relative to where it was typed.
process.exitCode = await main(process.argv.slice(2), process.env.INIT_CWD ?? process.cwd(), console);
