import type { FeatureProps } from '../../app/feature';
import { putNode, setInput } from '../../document/edits';
import { newId } from '../../document/grouping';
import { getOwn } from '../../document/types';
import { newNode, siteIn } from '../../editor/new-node';
import { nameIn } from '../../editor/node-names';
import { readImage } from './read-image';
import { holdsPicture, pictureTakersIn } from './takers';

/** Gives a picture to the nodes that it is meant for, or else to a new one. */
export async function givePicture(file: File, { store, workspace }: FeatureProps): Promise<void> {
  const takers = pictureTakersIn(store);
  const [loads, trail] = [store.loads.peek(), String(store.trail.peek())];
  const picture = await readImage(file);
  if (store.loads.peek() !== loads || String(store.trail.peek()) !== trail) return;
  const ids = takers.filter((id) => getOwn(store.open.peek().graph.nodes, id));
  if (ids.length > 0) {
    store.editGraph((graph) => ids.reduce((edited, id) => setInput(edited, id, 'picture', picture), graph));
  } else {
    const definition = [...store.library.values()].find(holdsPicture)!;
    const id = newId(store.document.peek(), definition.type);
    store.edit((document) =>
      setInput(putNode(document, id, newNode(definition, siteIn(store))), id, 'picture', picture),
    );
    store.reveal([id]);
    store.toShow.value = { id };
    ids.push(id);
  }
  const names = ids.map((id) => nameIn(store.open.peek().graph, id, store.definitions.peek()));
  const text = `It is now the picture of ${names.join(' and ')}. To make land of a picture, choose Import > Heightmap.`;
  workspace.notices.show({ topic: 'picture', tone: 'info', title: file.name, text });
}
