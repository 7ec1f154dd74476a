import { loadLibrary } from '../../nodes/on-demand';
import { MOST_THREADS } from '../document/limits';
import { errorsIn, fail, GraphError, quote } from '../document/problems';
import { readDocument } from '../document/read-document';
import { GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, type GraphDocument } from '../document/types';
import { isGroup, type NodeDefinition, type NodeLibrary } from '../sdk/node';
import { fetchCode } from '../sdk/on-demand';
import { BareSimulation } from '../simulation/bare-simulation';
import { cpuBackend } from '../simulation/cpu';
import { Flock } from './flock';
import { refuseStandIn, type GraphSource } from './graph-source';
import type { Guard } from './population';
import { listOf } from './values';

/** Spelt so that a project without the DOM's types still compiles. */
type WebGL2 = typeof globalThis extends { WebGL2RenderingContext: { prototype: infer Context } } ? Context : never;

export interface FlockOptions {
  /** In place of the graph's own. */
  readonly seed?: number;
  /** The program's own nodes, from `defineNode` or `defineGroup`. */
  readonly nodes?: readonly NodeDefinition[];
  /** Steps on this context instead of the CPU. Each call leaves its state as it was. */
  readonly gl?: WebGL2;
  /** The most CPU threads that may share a step, with the same bits on any number. 1 if left out. */
  readonly threads?: number;
}

/** Takes a graph file as text, bytes or parsed JSON. Rejects with a `GraphError` that names the node at fault. */
export async function loadFlock(graph: GraphSource, options: FlockOptions = {}): Promise<Flock> {
  refuseStandIn(graph);
  const given = graph instanceof ArrayBuffer ? new Uint8Array(graph) : graph;
  const isFile = typeof given === 'string' || given instanceof Uint8Array;
  const parsed = await documentIn(isFile ? given : (JSON.stringify(given) ?? ''));
  if (options.seed !== undefined && !Number.isSafeInteger(options.seed))
    fail('bad-value', `The seed should be a whole number, not ${quote(options.seed)}.`);
  const { threads = 1 } = options;
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS)
    fail('bad-value', `The threads should be a whole number from 1 to ${MOST_THREADS}, not ${quote(threads)}.`);
  const document = options.seed === undefined ? parsed : { ...parsed, seed: options.seed };
  const nodes = await libraryFor(document, options.nodes ?? []);
  const gpu = options.gl === undefined ? undefined : (await import('./shared-context')).shareContext(options.gl);
  const cpu = cpuBackend(threads > 1 ? (await import('../threads/cores')).threadsUpTo(threads) : undefined);
  const guard: Guard = gpu?.guard ?? ((work) => work());
  return guard(() => {
    let simulation: BareSimulation | undefined;
    try {
      simulation = new BareSimulation(document, { nodes, isInGame: true, backend: gpu?.backend ?? cpu });
      // The editor runs on past a broken loose node, where it can be seen. A game would never know.
      const errors = errorsIn(simulation.problems);
      if (errors.length > 0) throw new GraphError(errors);
      return new Flock(simulation, nodes, guard, gpu?.release);
    } catch (error) {
      simulation?.dispose();
      gpu?.release();
      throw error;
    }
  });
}

async function documentIn(source: string | Uint8Array): Promise<GraphDocument> {
  try {
    return readDocument(source);
  } catch (error) {
    if (!(error instanceof GraphError) || error.problems[0]?.code !== 'syntax') throw error;
    return (await import('../document/parse')).parseDocument(source);
  }
}

async function libraryFor(document: GraphDocument, own: readonly NodeDefinition[]): Promise<NodeLibrary> {
  for (const { type } of listOf(own, 'The option "nodes"')) {
    if (typeof type !== 'string' || !/^[a-z][\w.-]*$/i.test(type))
      fail('format', `A node's type is letters, digits, dots and dashes, not ${quote(type)}.`);
  }
  const graphs = [document, ...Object.values(document.groups ?? {}), ...own.filter(isGroup)];
  const used = graphs.flatMap(({ nodes }) => Object.values(nodes).map(({ type }) => type));
  const types = new Set(used.filter((type) => !type.startsWith(GROUP_PREFIX)));
  for (const type of [GROUP_INPUT, GROUP_OUTPUT, ...own.map((definition) => definition.type)]) types.delete(type);
  const named = await loadLibrary(types);
  for (const { type, inputs = {} } of graphs.flatMap(({ nodes }) => Object.values(nodes))) {
    const implied = named.get(type)?.implies?.(inputs);
    if (implied) types.add(implied);
  }
  const library = await loadLibrary(types);
  await fetchCode(library, types);
  // They come last, so that a later release's new node cannot displace one of the same name.
  const added = own.map((definition) => [definition.type, { ...definition, category: 'own' }] as const);
  return added.length > 0 ? new Map([...library, ...added]) : library;
}
