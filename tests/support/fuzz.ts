import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { library } from '../../nodes';
import { decodeFragment } from '../../src/app/sharing/link';
import { passShaders } from '../../src/backends/gpu/glsl';
import { timelineIn } from '../../src/bake/timeline';
import { compile } from '../../src/compiler/compile';
import { expand } from '../../src/compiler/expand';
import { annotationsOf } from '../../src/document/annotations';
import { isEmbedded } from '../../src/document/embedded';
import { adoptGroups, copyFragment, pasteGraph } from '../../src/document/fragments';
import { readProgress, withoutLesson } from '../../src/document/lesson';
import { packTracks } from '../../src/document/packed-tracks';
import { parseDocument } from '../../src/document/parse';
import { fail, GraphError } from '../../src/document/problems';
import { serialiseDocument } from '../../src/document/serialise';
import { readAgentsCsv } from '../../src/formats/agents-csv';
import { readTracks } from '../../src/formats/tracks/read';
import { loadFlock } from '../../src/runtime';
import { bindDocument } from '../../src/simulation/bound-graph';
import { cpuBackend } from '../../src/simulation/cpu';
import { ResourceCache } from '../../src/simulation/resource-cache';
import { Simulation } from '../../src/simulation/simulation';
import { describeGoal } from '../../src/study/goal-text';
import { MarkScheme } from '../../src/study/marking';
import { sortPile } from '../../src/study/marking/pile';
import { readSweep, runsOf } from '../../src/study/sweep';
import { extentOf } from '../../src/study/tracks/describe';
import { placeTracks } from '../../src/study/tracks/place';
import { exercise } from './exercise';

/** Every shipped and frozen graph, with few agents and coarse ground. */
const GRAPHS = ['graphs', 'tests/samples/graphs-1'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => {
      const document = JSON.parse(readFileSync(`${folder}/${name}`, 'utf8'));
      for (const node of Object.values(document.nodes)) {
        if (node.type === 'species') node.inputs = { ...node.inputs, count: 6 };
        if (node.type === 'terrain') node.inputs = { ...node.inputs, resolution: 9 };
      }
      return document;
    }),
);
const LESSONS = GRAPHS.filter(({ lesson }) => lesson);
const CSV = 'Flock\nspecies,id,x,y,z,vx,vy,vz,hunger\nbirds,3,1.5,2,-3,0.25,0,6,1\n"hawks",7,1e3,8,9,1,1,1,\n';
const TRACKS = [
  '# framerate: 25 fps\n# id frame x/cm y/cm z/cm\n1 0 10.5 20 176\n1 1 14 21 176\n1 3 22 21 175\n2 1 -5 0 160\n2 2 -5 4 160\n',
  'species,id,time,x,y,z,vx,vy,vz\na,k,0,1,2,3,1,0,0\na,k,0.02,1.02,2,3,1,0,0\nb,7,0.02,0,1,-1,0,0,1\nb,7,0.04,0,1,-0.98,0,0,1\n',
];

const filesIn = ({ nodes }) =>
  Object.values(nodes).flatMap(({ type, inputs = {} }) =>
    Object.entries(inputs).flatMap(([input, file]) => (isEmbedded(file) ? [{ type, input, file }] : [])),
  );
/** The frozen samples of each form of embedded file. */
const WITH_FILES = GRAPHS.filter(
  (document) => filesIn(document).length > 0 && JSON.stringify(document).length < 32_000,
);
const SAVED = JSON.parse(readFileSync('tests/samples/save-1.json', 'utf8'));

let nodeTurn;
/** A small flock that uses the library's next node, so that a run of as many inputs as nodes reaches them all. */
function withNextNode({ below }) {
  nodeTurn = ((nodeTurn ?? below(library.size)) + 1) % library.size;
  const definition = [...library.values()][nodeTurn];
  const files = WITH_FILES.flatMap(filesIn).filter(({ type }) => type === definition.type);
  const document = exercise(definition, Object.fromEntries(files.map(({ input, file }) => [input, file])));
  document.nodes.flock.inputs.count = below(7);
  if (document.nodes.land) document.nodes.land.inputs.resolution = 9;
  return document;
}

function insist(isSo, claim) {
  if (!isSo) throw new Error(`It is not so that ${claim}.`);
}

function open(text) {
  const document = parseDocument(text);
  const saved = serialiseDocument(document);
  insist(serialiseDocument(parseDocument(saved)) === saved, 'a saved file saves the same again');
  annotationsOf(document);
  expand(document, library);
  timelineIn(document);
  const sweep = readSweep(document);
  if (sweep) runsOf(document, sweep);
}

function run(text) {
  const document = parseDocument(text);
  const cache = new ResourceCache(cpuBackend());
  const bound = bindDocument(document, cache, { nodes: library });
  // Millions of agents are legal, but slow.
  if (bound.species.some(({ count }) => count > 400)) return;
  const simulation = new Simulation(document, {}, cache, bound);
  simulation.step(2);
  simulation.scene();
  simulation.species.forEach((_, index) =>
    insist(simulation.agents(index).positions.every(Number.isFinite), 'every agent is somewhere'),
  );
  simulation.dispose();
}

const damaged = ({ pick, text, tree, several }, value) =>
  pick([() => text(JSON.stringify(value, null, 1)), () => JSON.stringify(several(tree, value, 3))])();

/** For each reader: how many inputs a quick run tries, how one is made, and what reads it. */
export const TARGETS = {
  'graph files': { quick: 600, make: (change) => damaged(change, change.pick(GRAPHS)), read: open },
  lessons: {
    quick: 300,
    make({ pick, tree, several }) {
      const { lesson, ...start } = pick(LESSONS);
      const progress = { name: 'A', step: 1, reached: 2, answers: { predict: 'B' } };
      const parts = several(tree, { lesson, progress }, 3);
      const kept = pick([{}, { progress: { ...progress, start: several(tree, start, 1) } }]);
      return JSON.stringify([{ ...start, ...parts, ...kept }, several(tree, start, 1)]);
    },
    read(text) {
      const [given, work] = JSON.parse(text).map((file) => parseDocument(JSON.stringify(file)));
      readProgress(given);
      const { goals, rules } = new MarkScheme(given);
      goals.forEach((goal) => describeGoal(goal));
      expand(rules.judge(withoutLesson(work)).document, library);
    },
  },
  links: {
    quick: 150,
    make(change) {
      const data = deflateSync(change.pick([damaged(change, GRAPHS[0]), JSON.stringify(GRAPHS[1])])).toString(
        'base64url',
      );
      const fragment = `#graph=1.${data.length}.${data}`;
      return change.pick([fragment, change.text(fragment), change.text(fragment.slice(0, 14)) + fragment.slice(14)]);
    },
    read: decodeFragment,
  },
  'the clipboard': {
    quick: 200,
    make(change) {
      const document = change.pick([change.pick(GRAPHS), change.pick(GRAPHS.filter(({ groups }) => groups))]);
      const ids = Object.keys(document.nodes).filter(() => change.below(4) > 0);
      return damaged(change, copyFragment(document, document, { ids, annotations: annotationsOf(document) }));
    },
    read(text) {
      const fragment = parseDocument(text);
      const pasteInto = (before) => {
        const { document, graph } = adoptGroups(before, fragment);
        return pasteGraph(document, graph, [10, 10]);
      };
      open(serialiseDocument(pasteInto(pasteInto({ flockwright: 1, nodes: {} }))));
    },
  },
  'files of tracks': {
    quick: 60,
    make: ({ text, pick }) => text(pick([text, String])(pick(TRACKS))),
    read(text) {
      const recording = readTracks(text);
      run(serialiseDocument(placeTracks('a.csv', recording, extentOf(recording), undefined).document));
    },
  },
  'packed tracks': {
    quick: 40,
    make: ({ bytes, pick }) =>
      bytes(Buffer.from(packTracks('a', readTracks(pick(TRACKS)).species[0].tracks).data, 'base64')).toString('base64'),
    read: (data) =>
      run(JSON.stringify({ flockwright: 1, nodes: { a: { type: 'tracks', inputs: { file: { name: 'a', data } } } } })),
  },
  'embedded files': {
    quick: 20,
    make({ bytes, pick }) {
      const document = structuredClone(pick(WITH_FILES));
      const { file } = pick(filesIn(document));
      file.data = bytes(Buffer.from(file.data, 'base64')).toString('base64');
      return JSON.stringify(document);
    },
    read: run,
  },
  'saves of a game': {
    quick: 20,
    // Half are whole, and meet a graph that a later patch of the game has changed.
    make: ({ pick, tree, graph, several }) =>
      JSON.stringify(
        pick([
          () => ({ ...SAVED, save: several(tree, SAVED.save, 2) }),
          () => ({ ...SAVED, graph: several(graph, SAVED.graph, 2) }),
        ])(),
      ),
    async read(text) {
      const { graph, save } = JSON.parse(text);
      if (Object.values(graph.nodes).some(({ inputs }) => inputs?.count > 400)) return;
      const flock = await loadFlock(graph);
      try {
        flock.load(save, { anyGraph: true });
        flock.step(2);
        for (const { name } of flock.species)
          insist(flock.agents(name).positions.every(Number.isFinite), 'every agent is somewhere');
      } finally {
        flock.dispose();
      }
    },
  },
  'zips of hand-ins': {
    quick: 100,
    make({ bytes, pick }) {
      const zip = (files) => zipSync(files, { level: pick([0, 6]), mtime: '2020-01-01' });
      const perhapsDamaged = (whole) => pick([bytes(whole), Buffer.from(whole)]);
      const work = Buffer.from(JSON.stringify(GRAPHS[0]));
      const inner = zip({ 'work.json': work });
      const whole = zip({ 'Zoë_12_assignsubmission_file/work.json': work, 'b.zip': perhapsDamaged(inner) });
      return perhapsDamaged(whole).toString('base64');
    },
    async read(data) {
      const zip = new Uint8Array(Buffer.from(data, 'base64'));
      const { handIns, skipped } = await sortPile([{ name: 'all.zip', size: zip.length, read: async () => zip }]);
      insist(handIns.length + skipped.length > 0, 'it says what became of the zip');
      for (const { why, isFault } of skipped) if (isFault) fail('format', why);
      for (const { content } of handIns) parseDocument(typeof content === 'string' ? fail('format', content) : content);
    },
  },
  'each node': {
    quick: 20,
    make(change) {
      const document = withNextNode(change);
      const { nodes } = document;
      for (let left = change.below(3); left > 0; left--) change.edit(document, nodes, 'subject');
      if (change.below(3) === 0) delete nodes.subject.inputs?.[change.pick(Object.keys(nodes.subject.inputs))];
      return JSON.stringify(document);
    },
    read: run,
  },
  'agent tables': {
    quick: 1000,
    make: ({ text, pick }) => text(pick([text, String])(pick([CSV, CSV.replaceAll(',', ';').replaceAll('.', ',')]))),
    read(text) {
      for (const table of readAgentsCsv(text, { species: ['birds', 'hawks'], attributes: ['hunger'] }).species.values())
        insist([...table.positions, ...table.velocities].every(Number.isFinite), 'every number is finite');
    },
  },
  'the compiler': {
    quick: 100,
    make: ({ pick, graph, several }) => JSON.stringify(several(graph, pick(GRAPHS), 4)),
    read(text) {
      const flat = expand(parseDocument(text), library);
      const { compiled, problems } = compile(flat);
      if (!compiled) throw new GraphError([...flat.problems, ...problems]);
      const { step, origins } = compiled.plan;
      for (const { source } of step.passes.flatMap((pass) => passShaders(step, pass, origins)))
        insist(
          !/undefined(?! in GLSL)|NaN|Infinity|__proto__|[^\n -~]/.test(source),
          'its shaders hold only plain code',
        );
    },
  },
  'a run': {
    quick: 25,
    make: ({ pick, graph, several }) => JSON.stringify(several(graph, pick(GRAPHS), 3)),
    read: run,
  },
};
