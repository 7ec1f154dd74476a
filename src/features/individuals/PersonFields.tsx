import { MapPin, RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { getOwn, type GraphDocument, type GraphNode, type Json } from '../../document/types';
import { sourcesOf } from '../../document/upstream';
import { labelOf } from '../../editor/appearance';
import { NumberField } from '../../editor/panels/fields/NumberField';
import { Row } from '../../editor/panels/fields/Row';
import { acceptedValue, ValueField } from '../../editor/panels/fields/ValueField';
import { IconButton } from '../../editor/panels/IconButton';
import { speciesTitle } from '../../editor/panels/names';
import { clamp } from '../../geometry/clamp';
import type { PickedAgent } from '../../worker/protocol';
import { toCentimetres } from '../../editor/sizing';
import type { FeatureProps } from '../../app/feature';
import { definitionWithRole, roleOf } from '../../sdk/roles';
import { library } from '../../../nodes';
import { individualsOf, speciesIn } from '../../study/rosters';
import { givenTo, rosterOf, withGiven } from './roster';
import './individuals.css';

const MOST_LISTED = 12;
/** In metres: how far ahead a new goal is put, to be dragged from there. */
const AHEAD = 4;

function navigatorOf(document: GraphDocument, species: string): GraphNode | undefined {
  const feeders = new Set([species]);
  for (const id of feeders) {
    const node = getOwn(document.nodes, id);
    const inside = Object.values(getOwn(document.groups, node?.type.replace(/^group:/, '') ?? '')?.nodes ?? {});
    const found = [node, ...inside].find((each) => roleOf(each, library) === 'navigator');
    if (found) return found;
    for (const [input, entry] of Object.entries(node?.inputs ?? {}))
      if (input !== 'species') for (const source of sourcesOf(document, entry)) feeders.add(source);
  }
  return undefined;
}

/** The values of the picked walker. While an Individuals node is selected, any of its agents can be chosen by id. */
export default function PersonFields(props: FeatureProps): JSX.Element | null {
  const { store, engine } = props;
  const document = store.document.value;
  const served = speciesIn(document).filter((each) => store.selection.value.has(individualsOf(document, each) ?? ''));
  const picked = engine.picked.value;
  const agent = served.length > 0 && !served.includes(picked?.species ?? '') ? { species: served[0]!, id: 0 } : picked;
  const node = getOwn(document.nodes, agent?.species ?? '');
  if (!agent || !node || roleOf(node, library) !== 'species') return null;
  const navigator = navigatorOf(document, agent.species);
  const isWalker = node.inputs?.movement === 'walk' || node.inputs?.body === 'walker';
  if (!isWalker && !navigator && individualsOf(document, agent.species) === undefined) return null;

  const listed = Object.keys(rosterOf(document, agent.species)).map(Number);
  const choose = (id: number): void => void (engine.picked.value = { species: agent.species, id });
  const count = typeof node.inputs?.count === 'number' ? node.inputs.count : Infinity;
  const names = ['start', ...(navigator ? ['goal', 'speed'] : []), 'maxSpeed', 'size', 'colour'];
  return (
    <details class="person" open>
      <summary class="ellipsis">
        Own values of {speciesTitle(store, agent.species)} {agent.id}
      </summary>
      <div class="rows">
        {served.length > 0 && (
          <Row label="Agent" help="Its id. Or click it in the view.">
            <NumberField
              label="Agent id"
              spec={{ type: 'float', integer: true, min: 0 }}
              value={agent.id}
              onChange={(id) => choose(clamp(Math.round(id as number), 0, Math.max(count - 1, 0)))}
              onRelease={() => {}}
            />
          </Row>
        )}
        {names.map((name) => (
          <OwnRow
            key={`${agent.species} ${agent.id} ${name}`}
            {...props}
            {...{ agent, name }}
            usual={name === 'speed' ? navigator! : node}
          />
        ))}
      </div>
      {served.length > 0 && listed.length > 0 && (
        <p class="person-list">
          With their own:
          {listed.slice(0, MOST_LISTED).map((id) => (
            <button key={id} type="button" class="chip" aria-pressed={id === agent.id} onClick={() => choose(id)}>
              {id}
            </button>
          ))}
          {listed.length > MOST_LISTED && `and ${listed.length - MOST_LISTED} more`}
        </p>
      )}
    </details>
  );
}

interface OwnRowProps extends FeatureProps {
  readonly agent: PickedAgent;
  readonly name: string;
  /** The node whose input of the same name holds for the others. */
  readonly usual: GraphNode;
}

function OwnRow({ store, engine, agent, name, usual }: OwnRowProps): JSX.Element {
  const spec = definitionWithRole(library, 'individuals').inputs.roster!.fields![name]!;
  const label = name === 'speed' ? 'Preferred' : labelOf(name);
  const given = acceptedValue(spec, getOwn(givenTo(store.document.value, agent.species, agent.id), name));
  const write = (value: Json | undefined, isDragging?: boolean): void => {
    store.edit((document) => withGiven(document, agent, name, value), isDragging ? `own ${name}` : undefined);
    engine.picked.value = agent;
  };
  const place = async (): Promise<void> => {
    const [x, y, z] = (await engine.service('individuals').placeOf(agent.species, agent.id)) ?? [0, 0, 0];
    // Towards the middle, so that it is not beyond the world's edge.
    const aside = x > 0 ? -AHEAD : AHEAD;
    write([name === 'goal' ? x + aside : x, y, z].map(toCentimetres));
  };

  if (spec.type === 'vec3' && given === undefined) {
    return (
      <Row label={label} help={spec.help}>
        <button type="button" class="chip" onClick={() => void place()}>
          <MapPin size={13} aria-hidden /> Give it a {name}
        </button>
      </Row>
    );
  }
  const graph = store.document.value;
  const slider = getOwn(graph.nodes, sourcesOf(graph, getOwn(usual?.inputs, name))[0] ?? '');
  const typed = roleOf(slider, library) === 'parameter' ? slider?.inputs?.value : getOwn(usual.inputs, name);
  const value = given ?? acceptedValue(spec, typed, store.definitionOf(usual)?.inputs[name]?.default, spec.default)!;
  const reset = given !== undefined && (
    <IconButton icon={RotateCcw} label={`Reset own ${label}`} onClick={() => write(undefined)} />
  );
  return (
    <div class={given === undefined ? 'person-usual' : undefined}>
      <Row label={label} help={spec.help} action={reset}>
        <ValueField
          label={`Own ${label}`}
          spec={spec}
          value={value}
          onChange={write}
          onRelease={() => store.endGesture()}
        />
      </Row>
    </div>
  );
}
