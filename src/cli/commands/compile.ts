import { fieldListings, passShaders } from '../../backends/gpu/glsl';
import { SHADERS } from '../../backends/gpu/sources';
import { allStatements } from '../../ir/kernel';
import { printProblems } from '../examine-graph';
import { openGraph, type Overrides } from '../open-graph';
import { writeOutput } from '../output';
import type { AddCommand } from '../options';

export default function register(command: AddCommand): void {
  command('compile <graph>', 'print the passes and their GLSL')
    .option('--out <file>', 'write them to a file')
    .action(printPasses);
}

async function printPasses(file: string, options: Overrides & { readonly out?: string }): Promise<void> {
  const { document, compiled, species, warnings } = openGraph(file, options);
  if (compiled.plan.jobs.length > 0) await printProblems(file, document, warnings);
  const { step, origins } = compiled.plan;
  // The listing is shader source, so a name from the file appears only if it is a plain word.
  const nameOf = (population: number): string =>
    /^[\w-]{1,40}$/.test(species[population]!.name) ? species[population]!.name : `species ${population + 1}`;

  const sorts = step.populations.flatMap(({ searched }, population) =>
    searched ? [`sort ${nameOf(population)} into grid cells`] : [],
  );
  const kernels = step.passes.map((pass) => {
    const loops = [...allStatements(pass.kernel.body)].filter(({ kind }) => kind === 'neighbours').length;
    const job =
      pass.buffer === 0 ? `move ${nameOf(pass.population)}` : `stage ${pass.buffer} of ${nameOf(pass.population)}`;
    return {
      title: `${job} (neighbour loops: ${loops})${pass.tallies ? ', then total it' : ''}${pass.pairings ? ', then pair its rows off' : ''}`,
      sources: passShaders(step, pass, origins).map(({ source }) => source),
    };
  });
  const passes = [
    ...sorts.map((title) => ({ title, sources: [] })),
    ...kernels,
    ...fieldListings(step, origins).map(({ population, field, purpose, source }) => ({
      title: `${population === undefined ? `field ${field + 1}` : nameOf(population)}: ${purpose}`,
      sources: [source],
    })),
    { title: 'fill the instance buffer by transform feedback', sources: [SHADERS.instances] },
  ].map(({ title, sources }, index) => ({ heading: `// Pass ${index + 1}: ${title}\n`, sources }));

  const contents = passes.map(({ heading }) => heading).join('');
  const listings = passes.flatMap(({ heading, sources }) => sources.map((source) => `\n${heading}${source}`));
  await writeOutput(options.out, (write) => write(contents + listings.join('')));
}
