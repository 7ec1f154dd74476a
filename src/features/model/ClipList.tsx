import type { JSX } from 'preact';
import type { FeatureProps } from '../../app/feature';
import { setInput } from '../../document/edits';
import { isEmbedded } from '../../document/embedded';
import { orElse } from '../../document/problems';
import { clipNamed } from '../../document/rigs/clip-names';
import { repertoireOf, type ClipFacts } from '../../document/rigs/repertoire';
import { getOwn, type GraphNode } from '../../document/types';
import { upstream } from '../../document/upstream';
import { nameIn } from '../../editor/node-names';
import { idsWithRole } from '../../sdk/roles';
import { clipInputOf } from './clip-input';
import './clip-list.css';

const figures = (value: number): number => Number(value.toPrecision(3));

function clipsOf({ inputs = {} }: GraphNode): readonly ClipFacts[] {
  const body = typeof inputs.body === 'string' ? inputs.body : 'bird';
  const model = isEmbedded(inputs.model) ? inputs.model : undefined;
  return orElse(
    () => repertoireOf({ body, model }),
    () => [],
  );
}

function paceOf({ seconds, stride }: ClipFacts, { inputs: { size = 1 } = {} }: GraphNode): string {
  if (stride === 0) return `${figures(seconds)} s`;
  return typeof size === 'number' ? `${figures(stride * size)} m` : `${figures(stride)} lengths`;
}

/** The clips of the selected Species, or of those that the selected node chooses clips for. There, a press names one. */
export default function ClipList({ store, id }: FeatureProps & { readonly id: string }): JSX.Element {
  const { graph, isEditable } = store.open.value;
  const definitions = store.definitions.value;
  const node = getOwn(graph.nodes, id);
  const [input, spec] = clipInputOf(store, node) ?? [];
  const all = idsWithRole(graph, definitions, 'species');
  const fed = all.filter((species) => species === id || (input && upstream(graph, [species], () => true).has(id)));
  const written = input && (node!.inputs?.[input] ?? spec!.default);
  const listed =
    typeof written === 'string' && written.trim() !== '' ? written.split(',').map((name) => name.trim()) : [];
  const choose = (name: string): void =>
    store.editGraph((open) => setInput(open, id, input!, spec!.names === 'clip' ? name : [...listed, name].join(', ')));
  return (
    <>
      {(fed.length > 0 ? fed : all).map((species) => {
        const clips = clipsOf(graph.nodes[species]!);
        const chosen = listed.map((name) =>
          clipNamed(
            clips.map((clip) => clip.name),
            name,
          ),
        );
        const title = `Clips of ${nameIn(graph, species, definitions)}`;
        return (
          clips.length > 0 && (
            <div key={species} class="clip-list" role="group" aria-label={title}>
              <span class="muted">
                {input ? `${title}. Press one to ${spec!.names === 'clip' ? 'play' : 'add'} it.` : 'Clips'}
              </span>
              {clips.map((clip, index) => {
                const help = clip.stride > 0 ? 'The distance that one round covers' : 'The time that one round takes';
                const label = (
                  <>
                    <span class="ellipsis">{clip.name}</span>
                    <span class="muted" title={help}>
                      {paceOf(clip, graph.nodes[species]!)}
                    </span>
                  </>
                );
                return input ? (
                  <button
                    key={clip.name}
                    type="button"
                    class="chip"
                    data-chosen={chosen.includes(index)}
                    disabled={!isEditable}
                    onClick={() => choose(clip.name)}
                  >
                    {label}
                  </button>
                ) : (
                  <span key={clip.name} class="clip-fact">
                    {label}
                  </span>
                );
              })}
            </div>
          )
        );
      })}
    </>
  );
}
