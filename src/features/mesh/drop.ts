import type { FeatureProps } from '../../app/feature';
import { isModelFile } from '../../app/sharing/files';
import { startTasks } from '../../app/workers';
import { definitionsFor } from '../../compiler/definitions';
import { putNode, removeNodes, setInput } from '../../document/edits';
import { newId } from '../../document/grouping';
import { checkFileSize } from '../../document/parse';
import { fail } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import { getOwn, settingsOf, type GraphDocument, type InputEntry } from '../../document/types';
import { newNode, siteIn } from '../../editor/new-node';
import { nameIn } from '../../editor/node-names';
import { withSharedWires } from '../../editor/obvious-wires';
import type { EditorStore } from '../../editor/store';
import type { ImportedScene } from '../../formats/scenes/import-scene';
import {
  addScene,
  centred,
  describeScene,
  misfitOf,
  raised,
  scaledToFit,
  withWorldHolding,
} from '../../maps/place-scene';
import type { SceneNode } from '../../maps/place-scene';
import { holdsMesh, type EmbeddedFile } from '../../sdk/ports';
import { idsWithRole } from '../../sdk/roles';
import { modelTakersIn } from './takers';

const NO_SCENE = 'Choose a .glb file, or a .gltf file together with its .bin file and its pictures.';

const REMEDIES = {
  grow: {
    label: 'Make the world larger',
    apply: (document: GraphDocument, node: SceneNode) =>
      withWorldHolding(document, node, settingsOf(document).world.size),
  },
  centre: { label: 'Stand it in the middle', apply: centred },
  raise: { label: 'Raise it', apply: raised },
  scale: { label: 'Scale it to fit', apply: scaledToFit },
};

interface Action {
  readonly label: string;
  readonly run: () => void;
}

/** In a worker of its own, so that a large file does not stall the page. */
async function read(file: File, files: readonly File[]): Promise<ImportedScene> {
  const worker = startTasks('mesh');
  try {
    return await worker.call((tasks) => tasks.read(file, files));
  } finally {
    worker.stop();
  }
}

/** Says what came in, what did not, and how it lies in the world. */
function report(props: FeatureProps, scene: ImportedScene, id: string, lead: string[], others: Action[] = []): void {
  const { store, engine, workspace } = props;
  const node = { id, bounds: scene.bounds, ground: store.ground.peek() };
  const isThere = (): boolean => getOwn(store.document.peek().nodes, id)?.inputs?.file === scene.file;
  const misfit = isThere() ? misfitOf(store.document.peek(), node) : undefined;
  const topic = `mesh ${scene.file.name}`;
  const remedies = (misfit?.remedies ?? []).map((remedy): Action => {
    const { label, apply } = REMEDIES[remedy];
    const run = (): void => {
      store.edit((document) => apply(document, node));
      if (remedy === 'grow') engine.viewpoint.reset();
      if (misfitOf(store.document.peek(), node)) report(props, { ...scene, leftOut: [] }, id, []);
    };
    return { label, run };
  });
  const actions = [...remedies, ...others].map(({ label, run }) => ({
    label,
    run: () => {
      workspace.notices.close(topic);
      if (isThere()) run();
    },
  }));
  const text = [...lead, ...scene.leftOut, ...(misfit ? [misfit.message] : [])].join(' ');
  const tone = misfit || scene.leftOut.length > 0 ? 'warning' : 'info';
  workspace.notices.show({ topic, tone, title: scene.file.name, text, actions });
}

/** Into a selected Mesh that has no file yet, or else into a new one. An empty graph gets a world that holds it. */
function withScene(store: EditorStore, scene: ImportedScene): { document: GraphDocument; id: string } {
  const before = store.document.peek();
  const definitions = store.definitions.peek();
  const empty = [...(store.trail.peek().length === 0 ? store.selection.peek() : [])].find((id) => {
    const node = getOwn(before.nodes, id);
    return node && !node.inputs?.file && holdsMesh(definitions.get(node.type)?.inputs ?? {});
  });
  if (empty !== undefined) return { id: empty, document: setInput(before, empty, 'file', scene.file) };
  const { id, document } = addScene(before, definitions, scene);
  const isFirst = Object.keys(before.nodes).length === 0;
  const node = { id, bounds: scene.bounds };
  return { id, document: isFirst ? withWorldHolding(document, node) : withSharedWires(document, definitions, id) };
}

/** The action that makes it the model of the graph's only Species, or else of its only Forest. */
function asModel(store: EditorStore, id: string, offerAgain: () => void): Action[] {
  const takers = modelTakersIn(store);
  const species = idsWithRole(store.document.peek(), store.definitions.peek(), 'species');
  const [taker, ...others] = species.length > 0 ? species : takers;
  if (taker === undefined || others.length > 0) return [];
  const run = (): void => {
    store.edit((document) => removeNodes(document, [id]));
    store.reveal([taker]);
    if (getOwn(store.document.peek().nodes, taker)) offerAgain();
  };
  return [{ label: `Use as the model of ${nameIn(store.document.peek(), taker, store.definitions.peek())}`, run }];
}

/** The action that makes it the model of a graph's first Species. `world` is as it was before the Mesh came. */
function asFlock(store: EditorStore, id: string, world: GraphDocument['world'], offerAgain: () => void): Action[] {
  const definition = store.offered.peek().find(({ role, inputs }) => role === 'species' && inputs.model);
  if (!definition || idsWithRole(store.document.peek(), store.definitions.peek(), 'species').length > 0) return [];
  const fitted = store.document.peek().world;
  const run = (): void => {
    const { world: now, ...rest } = removeNodes(store.document.peek(), [id]);
    const kept = now === fitted ? world : now;
    const document = kept ? { ...rest, world: kept } : rest;
    const species = newId(document, definition.type);
    const site = { ...siteIn(store), world: settingsOf(document).world };
    store.edit(() => putNode(document, species, newNode(definition, site)));
    store.reveal([species]);
    offerAgain();
  };
  return [{ label: 'Make a flock of it', run }];
}

/** Makes a Mesh of each glTF file. `offerAgain` is given for a drop, which may have been meant as a model. */
export async function addMeshes(files: readonly File[], props: FeatureProps, offerAgain?: () => void): Promise<void> {
  const { store, workspace } = props;
  const loads = store.loads.peek();
  const scenes = files.filter(isModelFile);
  for (const file of scenes.length > 0 ? scenes : files.slice(0, 1)) {
    const topic = `mesh ${file.name.replace(/^.*\//, '')}`;
    try {
      workspace.notices.show({ topic, tone: 'info', title: file.name, text: 'Reading…' });
      const selection = store.selection.peek();
      const scene = await read(file, files);
      if (store.loads.peek() !== loads) return workspace.notices.close(topic);
      const { world } = store.document.peek();
      const hasMovedOn = [...store.selection.peek()].some((each) => !selection.has(each));
      const { document, id } = withScene(store, scene);
      // Both refuse a graph that is now past a limit.
      definitionsFor(document, store.library);
      checkFileSize(serialiseDocument(document).length);
      store.edit(() => document);
      // What was selected during a slow read may be waiting for the next drop.
      if (!hasMovedOn) store.reveal([id]);
      store.toShow.value = { id };
      const others =
        offerAgain && scenes.length === 1
          ? [...asModel(store, id, offerAgain), ...asFlock(store, id, world, offerAgain)]
          : [];
      const isOpen = offerAgain && others.length === 0 && modelTakersIn(store).length > 0;
      const hint = isOpen ? ['To make it the model of a Species, select that before you drop it.'] : [];
      report(props, scene, id, ['It is now a Mesh.', describeScene(scene), ...hint], others);
    } catch (error) {
      workspace.notices.showError(topic, `${file.name} could not be imported`, error);
    }
  }
}

/** For a drop that goes to selected nodes as their model. `models` is what those had before it. */
export function offerMesh(
  files: readonly File[],
  props: FeatureProps,
  models: ReadonlyMap<string, InputEntry | undefined>,
): void {
  const { store, workspace } = props;
  const [loads, trail] = [store.loads.peek(), String(store.trail.peek())];
  const run = (): void => {
    for (const topic of ['mesh', 'model']) workspace.notices.close(topic);
    if (store.loads.peek() !== loads || String(store.trail.peek()) !== trail) return;
    for (const [id, model] of models)
      store.editGraph((graph) => (getOwn(graph.nodes, id) ? setInput(graph, id, 'model', model) : graph), 'no model');
    store.endGesture();
    void addMeshes(files, props);
  };
  const text = 'A glTF file that is dropped while a Species or a Forest is selected becomes its model.';
  workspace.notices.show({ topic: 'mesh', tone: 'info', text, actions: [{ label: 'Add it as a Mesh instead', run }] });
}

/** For the file chooser on a Mesh node. */
export async function readForField(files: readonly File[], props: FeatureProps): Promise<EmbeddedFile> {
  const [id = ''] = props.store.selection.peek();
  const file = files.find(isModelFile) ?? (files.length === 1 ? files[0]! : fail('format', NO_SCENE));
  const scene = await read(file, files);
  // By then the field has put it in the graph.
  setTimeout(() => report(props, scene, id, [describeScene(scene)]));
  return scene.file;
}
