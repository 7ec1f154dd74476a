import { readFileSync, statSync } from 'node:fs';
import { library } from '../../nodes';
import { overrideInput, placeFor } from '../compiler/override';
import { checkFileSize } from '../document/parse';
import { describeProblem, errorsIn, fail, GraphError, messageOf, type Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import { parseGraphFile } from '../formats/page';
import type { Backend } from '../ir/executor';
import { adviceFor } from '../simulation/advice';
import { bindDocument, type BoundGraph } from '../simulation/bound-graph';
import { cpuBackend } from '../simulation/cpu';
import { ResourceCache } from '../simulation/resource-cache';
import { inputNamed, typedValue } from '../study/setting';
import { failUsage, printMessage, printWarning, withFile } from './errors';
import { doubtAboutPoint } from './options';

export interface Overrides {
  readonly seed?: number;
  readonly set?: readonly string[];
  /** For a graph that people will see: a value goes into the slider that feeds its input, so that it still slides. */
  readonly keepsSliders?: boolean;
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
): BoundGraph & { warnings: readonly Problem[] } {
  return withFile(file, () => {
    const document = applyOverrides(readDocument(file), overrides);
    const bound = bindDocument(document, new ResourceCache(backend), { nodes: library });
    const problems = [...bound.graph.problems, ...bound.compileProblems];
    if (errorsIn(problems).length > 0) throw new GraphError(problems);
    const warnings = [...problems, ...adviceFor(bound)];
    for (const warning of warnings) printWarning(file, describeProblem(warning));
    return { ...bound, warnings };
  });
}

export function applyOverrides(document: GraphDocument, { seed, set = [], keepsSliders }: Overrides): GraphDocument {
  const seeded = seed === undefined ? document : { ...document, seed };
  return set.reduce((result, setting) => applySetting(result, setting, keepsSliders), seeded);
}

function applySetting(document: GraphDocument, setting: string, keepsSliders = false): GraphDocument {
  try {
    const [, target, text] =
      /^(.+\..+?)=(.*)$/s.exec(setting) ?? fail('bad-value', 'Write it as NODE.INPUT=VALUE, such as birds.count=1000.');
    const named = inputNamed(document, target!);
    if (!named.spec) return document;
    const doubt = named.spec.integer && doubtAboutPoint(text!);
    if (doubt) printMessage(`warning: --set ${setting}: ${doubt}`);
    const value = typedValue(named, text!);
    const place = { node: named.id, input: named.input };
    return overrideInput(document, library, keepsSliders ? placeFor(document, library, place, value) : place, value);
  } catch (error) {
    return failUsage(`--set ${setting}: ${messageOf(error)}`);
  }
}
