import { readFileSync, statSync } from 'node:fs';
import { library } from '../../nodes';
import { definitionsFor } from '../compiler/definitions';
import { readLiteral } from '../compiler/literals';
import { setInput } from '../document/edits';
import { checkFileSize } from '../document/parse';
import { describeProblem, didYouMean, errorsIn, GraphError, messageOf, quote } from '../document/problems';
import { own, type GraphDocument, type Json } from '../document/types';
import { resolveReference } from '../document/wires';
import { parseGraphFile } from '../formats/page';
import type { Backend } from '../ir/executor';
import { bindDocument, type Binding } from '../simulation/binding';
import { cpuBackend } from '../simulation/cpu';
import { ResourceCache } from '../simulation/resources';
import { CommandError, EXIT, tell, withFile } from './errors';

export interface Overrides {
  readonly seed?: number;
  readonly set?: readonly string[];
}

export function readDocument(file: string): GraphDocument {
  return withFile(file, () => {
    checkFileSize(statSync(file).size);
    return parseGraphFile(readFileSync(file));
  });
}

/** Reads and compiles a graph. Any error in it is fatal, even on a loose node; warnings go to standard error. */
export function openGraph(
  file: string,
  overrides: Overrides,
  backend: Backend = cpuBackend(),
): Binding & { document: GraphDocument } {
  return withFile(file, () => {
    const document = applyOverrides(readDocument(file), overrides);
    const binding = bindDocument(document, new ResourceCache(backend));
    const problems = [...binding.graph.problems, ...binding.compileProblems];
    if (errorsIn(problems).length > 0) throw new GraphError(problems);
    for (const warning of problems) tell(`${file}: warning: ${describeProblem(warning)}`);
    return { ...binding, document };
  });
}

export function applyOverrides(document: GraphDocument, { seed, set = [] }: Overrides): GraphDocument {
  return set.reduce(applySetting, seed === undefined ? document : { ...document, seed });
}

function applySetting(document: GraphDocument, setting: string): GraphDocument {
  const refuse = (reason: string): never => {
    throw new CommandError(`--set ${setting}: ${reason}`, EXIT.wrongCall);
  };
  const [, target, text] =
    /^(.+\..+?)=(.*)$/s.exec(setting) ?? refuse('Write it as NODE.INPUT=VALUE, such as birds.count=1000.');
  const { node: id, output: input = '' } = resolveReference(document, target!);
  const name = id.split('.')[0]!;
  const node =
    own(document.nodes, id) ??
    refuse(`The graph has no node ${quote(name)}.${didYouMean(name, Object.keys(document.nodes))}`);
  const definition = definitionsFor(document, library).get(node.type);
  // The compiler reports an unknown type, as a fault of the file.
  if (!definition) return document;
  const spec =
    own(definition.inputs, input) ??
    refuse(`${definition.title} has no input ${quote(input)}.${didYouMean(input, Object.keys(definition.inputs))}`);
  if (spec.type === 'species' || spec.type === 'text') return setInput(document, id, input, text);
  try {
    return setInput(document, id, input, readLiteral(spec, valueOf(text!), {}));
  } catch (error) {
    return refuse(messageOf(error));
  }
}

/** JSON, or `1,2,3` for a vector, or a bare word. */
function valueOf(text: string): Json {
  for (const form of [text, `[${text}]`]) {
    try {
      return JSON.parse(form) as Json;
    } catch {
      continue;
    }
  }
  return text;
}
