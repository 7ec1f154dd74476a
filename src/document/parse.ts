import { numberField, record, textFields, withKnownCase, type Fields } from './fields';
import { parseJson } from './json';
import { checkNodeCount } from './json-size';
import { KEYS } from './keys';
import { LIMITS } from './limits';
import { didYouMean, fail, quote } from './problems';
import { cleanName, decodeText, readBoolean, readNumbers } from './text';
import { FORMAT_VERSION, isRecord, type GraphDocument } from './types';

const EDGES = ['wrap', 'bounce', 'open'];

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) fail('limit', 'The file is larger than the limit of 128 MB.');
}

/**
 * Reads a graph file, or throws a `GraphError`. Only the shape is checked here: the compiler judges node types
 * and values, so that a file with an unknown node still opens.
 */
export function parseDocument(source: string | Uint8Array): GraphDocument {
  checkFileSize(source.length);
  const text = typeof source === 'string' ? source.replace(/^\uFEFF/, '') : decodeText(source);
  const root = parseJson(withoutFence(text), LIMITS.nodes);
  if (!isRecord(root)) fail('format', 'This is not a Flockwright graph: it should be a JSON object.');
  readVersion(withKnownCase(root, KEYS.document));
  readSettings(root);
  readGraph(root, []);
  if (root.groups !== undefined) {
    for (const [name, group] of Object.entries(record(root.groups, '"groups"'))) readGroup(name, group);
  }
  const document = root as unknown as GraphDocument;
  checkNodesIn(document);
  return document;
}

export function checkNodesIn(document: GraphDocument): void {
  const graphs = [document, ...Object.values(document.groups ?? {})];
  checkNodeCount(graphs.reduce((sum, { nodes }) => sum + Object.keys(nodes).length, 0));
}

/** A graph that was copied from a chat or a manual may bring its code fence. Its lines keep their numbers. */
function withoutFence(text: string): string {
  const opening = /^\s*```\w*/.exec(text.slice(0, 100))?.[0];
  const end = text.trimEnd().length - 3;
  return opening && text.startsWith('```', end) ? opening.replace(/\S/g, ' ') + text.slice(opening.length, end) : text;
}

/** Points out a key that may have been meant for one that is missing. */
function slipFor(key: string, fields: Fields, known: readonly string[]): string {
  const slip = Object.keys(fields).find((other) => !known.includes(other) && didYouMean(other, [key]));
  return slip === undefined ? '' : ` Is ${quote(slip)} meant for it?`;
}

function readVersion(root: Fields): void {
  if (root.flockwright === undefined) {
    const hint = slipFor('flockwright', root, KEYS.document);
    fail('format', `This is not a Flockwright graph: it has no "flockwright" key with the format version.${hint}`);
  }
  const version = numberField(root, 'flockwright', 'a format version such as 1', (n) => Number.isInteger(n) && n >= 1);
  if (version > FORMAT_VERSION) {
    fail(
      'newer-version',
      `This file is from a newer version of Flockwright (format ${version}; this one reads up to ${FORMAT_VERSION}). ` +
        'Update Flockwright to open it.',
    );
  }
}

function readSettings(root: Fields): void {
  textFields(root, ['title', 'description']);
  if (root.seed !== undefined) numberField(root, 'seed', 'a whole number', Number.isSafeInteger);
  if (root.timeStep !== undefined) {
    numberField(root, 'timeStep', 'a number of seconds from 0.000001 to 1000', (n) => n >= 1e-6 && n <= 1000);
  }
  if (root.world === undefined) return;
  const world = withKnownCase(record(root.world, '"world"'), KEYS.world);
  if (world.dimensions !== undefined) numberField(world, 'dimensions', '2 or 3', (n) => n === 2 || n === 3);
  if (world.size !== undefined) {
    const size = readNumbers(world.size, 3);
    const mayBeZero = (axis: number): boolean => axis === 1 && world.dimensions === 2;
    if (!size?.every((side, axis) => side <= 1e9 && side >= (mayBeZero(axis) ? 0 : 1e-3))) {
      fail('format', `"size" should be three lengths [x, y, z] from 0.001 to 1e9 metres, not ${quote(world.size)}.`);
    }
    world.size = size;
  }
  if (world.edges !== undefined) {
    const edges = typeof world.edges === 'string' ? cleanName(world.edges) : '';
    if (!EDGES.includes(edges)) {
      fail(
        'format',
        `"edges" should be "wrap", "bounce" or "open", not ${quote(world.edges)}.${didYouMean(edges, EDGES)}`,
      );
    }
    world.edges = edges;
  }
}

function readGraph(graph: Fields, within: readonly string[]): void {
  if (graph.nodes === undefined)
    fail('format', `The graph has no "nodes".${slipFor('nodes', graph, KEYS.document)}`, { path: within });
  for (const [id, entry] of Object.entries(record(graph.nodes, '"nodes"', { path: within }))) {
    const place = { path: [...within, id] };
    const node = withKnownCase(record(entry, 'A node', place), KEYS.node);
    if (typeof node.type !== 'string')
      fail('format', `A node needs a "type", written as text.${slipFor('type', node, KEYS.node)}`, place);
    textFields(node, ['title'], place);
    if (node.muted !== undefined) {
      node.muted =
        readBoolean(node.muted) ?? fail('format', `"muted" should be true or false, not ${quote(node.muted)}.`, place);
    }
    if (node.inline !== undefined) node.inline = readBoolean(node.inline) ?? node.inline;
    if (node.position !== undefined) {
      node.position = readNumbers(node.position, 2) ?? fail('format', '"position" should be [x, y].', place);
    }
    if (node.inputs === undefined) continue;
    for (const [input, value] of Object.entries(record(node.inputs, '"inputs"', place))) {
      if (!isRecord(value)) continue;
      if (Object.keys(value).length === 1) withKnownCase(value, KEYS.wire);
      if ('from' in value && ![value.from].flat().every((source) => typeof source === 'string')) {
        fail('format', `"from" should name a node, or list several, not ${quote(value.from)}.`, { ...place, input });
      }
    }
  }
}

function readGroup(name: string, entry: unknown): void {
  const label = `The group ${quote(name)}`;
  const group = withKnownCase(record(entry, label), KEYS.group);
  textFields(group, ['title', 'help']);
  for (const side of ['inputs', 'outputs']) {
    const ports = (group[side] ??= []);
    if (!Array.isArray(ports)) fail('format', `${label} should list its ${side}.`);
    const names = new Set<string>();
    for (const item of ports) {
      const port = withKnownCase(record(item, `Each of the ${side} of the group ${quote(name)}`), KEYS.port);
      if (typeof port.name !== 'string' || typeof port.type !== 'string' || names.has(port.name)) {
        fail('format', `${label} needs a "type" and a distinct "name" for each of its ${side}.`);
      }
      names.add(port.name);
      if (port.many !== undefined) port.many = readBoolean(port.many) ?? port.many;
      textFields(port, ['unit', 'help']);
      for (const key of ['min', 'max']) if (port[key] !== undefined) numberField(port, key, 'a number', () => true);
      if (port.range !== undefined) {
        port.range = readNumbers(port.range, 2) ?? fail('format', `${label} has a "range" that is not [low, high].`);
      }
    }
  }
  readGraph(group, [`group:${name}`]);
}
