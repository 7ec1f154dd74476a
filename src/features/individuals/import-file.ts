import { formatCount, LIMITS } from '../../document/limits';
import { fail } from '../../document/problems';
import { decodeText } from '../../document/text';
import type { FeatureProps } from '../../app/feature';
import { TracksInbox } from '../../app/tracks-inbox';
import { looksLikeTracks } from '../../formats/tracks/header';
import { importAgents } from './import-agents';
import { speciesIn } from '../../study/rosters';

/** Rows that name no species go to the selected one, or to that of the picked agent. Agents at several times are tracks. */
export async function importFile(
  file: File,
  { store, engine, stateOf, workspace: { notices } }: FeatureProps,
): Promise<void> {
  const loads = store.loads.peek();
  if (file.size > LIMITS.fileBytes) fail('limit', 'It is over the limit of 128 MB.');
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (store.loads.peek() !== loads) return;
  if (looksLikeTracks(text)) {
    stateOf(TracksInbox).pending.value = { file };
    return;
  }
  const species = speciesIn(store.document.peek());
  const chosen = [...store.selection.peek(), engine.picked.peek()?.species].find((id) => species.includes(id!));
  const { document, count, warnings } = importAgents(store.document.peek(), text, chosen);
  store.edit(() => document);
  engine.restart();
  const summary =
    count === 1 ? 'Its agent is now in the graph.' : `Its ${formatCount(count)} agents are now in the graph.`;
  const tone = warnings.length > 0 ? 'warning' : 'info';
  notices.show({ topic: 'agents', tone, title: file.name, text: [summary, ...warnings].join(' ') });
}
