import { basename } from 'node:path';
import { serialiseDocument } from '../../document/serialise';
import { pageWithGraph, SINGLE_FILE } from '../../formats/page';
import { printProblems } from '../examine-graph';
import { openGraph, type Overrides } from '../open-graph';
import { fileEndingIn, type AddCommand } from '../options';
import { writeOutput } from '../output';
import { appFiles } from '../server';

export default function register(command: AddCommand): void {
  command('page <graph>', 'write the editor and a graph as one HTML file, which needs no server')
    .requiredOption('--out <file.html>', 'the file to write', fileEndingIn('.html', '.htm'))
    .option('--as-player', "show only the viewport and the blackboard's sliders")
    .action(page);
}

async function page(
  file: string,
  options: Overrides & { readonly out: string; readonly asPlayer?: boolean },
): Promise<void> {
  const { document, warnings } = openGraph(file, { ...options, keepsSliders: true });
  await printProblems(file, document, warnings);
  const text = serialiseDocument(document);
  const html = String(appFiles().get(`/${SINGLE_FILE}`));
  return writeOutput(options.out, (write) =>
    write(pageWithGraph(html, basename(file), text, options.asPlayer ? 'player' : undefined)),
  );
}
