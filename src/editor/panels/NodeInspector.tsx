import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { setInput, updateNode } from '../../document/edits';
import { describeProblem, errorsIn, type Problem } from '../../document/problems';
import { GROUP_PREFIX, getOwn, type GraphNode, type Json } from '../../document/types';
import { isWire } from '../../document/wires';
import { isGroup, type NodeDefinition } from '../../sdk/node';
import { categoryColour, categoryOf, categoryTitle, labelOf, type Theme } from '../appearance';
import type { CanvasHandle } from '../canvas/handle';
import { ownFieldFor, toolsOf } from '../node-tools';
import { shownSpec } from '../../compiler/slider-spec';
import type { EditorStore } from '../store';
import { CommandButtons } from './CommandButtons';
import { Button } from './controls';
import { Row } from './fields/Row';
import { TypedInput } from './fields/TypedInput';
import { GroupFields } from './GroupFields';
import { FixButton } from './FixButton';
import { IconButton } from './IconButton';
import { InputRow } from './InputRow';
import { startsWith, titleOf } from './names';

interface NodeInspectorProps {
  readonly store: EditorStore;
  readonly theme: Theme;
  readonly canvas: CanvasHandle | undefined;
  readonly id: string;
  readonly node: GraphNode;
  /** Those of the whole graph. */
  readonly problems: readonly Problem[];
  readonly onMakeEditable: (id: string) => void;
}

export function NodeInspector({
  store,
  theme,
  canvas,
  id,
  node,
  onMakeEditable,
  ...rest
}: NodeInspectorProps): JSX.Element {
  const { trail, isEditable } = store.open.value;
  const definition = store.definitionOf(node);
  const category = categoryOf(node.type, store.library);
  const path = [...trail, id];
  const name = titleOf(store, id);
  const own = rest.problems.filter((problem) => problem.path?.length === path.length && startsWith(problem.path, path));
  const problems = errorsIn(own);
  const strays = Object.keys(node.inputs ?? {}).filter((input) => definition && !getOwn(definition.inputs, input));
  const inputs = Object.entries(definition?.inputs ?? {});
  const canEnter = definition && isGroup(definition) && Object.keys(definition.nodes).length > 0;
  const rename = (title: string): void =>
    store.editGraph((graph) => updateNode(graph, id, { title: title.trim() || undefined }));

  return (
    <>
      <header class="inspector-header">
        <span class="swatch" style={{ background: categoryColour(category, theme) }} />
        <fieldset disabled={!isEditable} class="inspector-title">
          <TypedInput label="Node title" value={name} onCommit={rename} />
        </fieldset>
        <span class="muted ellipsis">
          {definition ? (name !== definition.title ? definition.title : categoryTitle(category)) : 'Unknown'}
        </span>
        {canEnter && <Button label="Look inside" onClick={() => enter(store, path)} />}
        {canEnter && isEditable && store.library.has(node.type) && (
          <Button label="Make editable" onClick={() => onMakeEditable(id)} />
        )}
      </header>
      <div class="inspector-body" tabIndex={0} role="group" aria-label="Node details">
        {toolsOf(store).panels?.map((Panel, at) => (
          <Panel key={at} id={id} />
        ))}
        {inputs.map(([input, spec]) => {
          const Field = ownFieldFor(store, spec);
          return (
            Field && (
              <fieldset key={input} disabled={!isEditable}>
                <Field {...{ store, id, node, input, problems }} />
              </fieldset>
            )
          );
        })}
        {problems
          .filter((problem) => problem.input === undefined)
          .map(({ message }) => (
            <p key={message} class="field-error">
              {message}
            </p>
          ))}
        {own
          .filter(({ severity }) => severity === 'warning')
          .map((problem) => (
            <p key={describeProblem(problem)} class="node-warning">
              <span>
                {problem.input !== undefined && (
                  <strong>{labelOf(problem.input, getOwn(definition?.inputs, problem.input))}: </strong>
                )}
                {problem.message}
              </span>
              <FixButton store={store} problem={problem} />
            </p>
          ))}
        {!isEditable && <p class="help">This is part of a built-in rule. Make the rule editable to change it.</p>}
        <fieldset disabled={!isEditable}>
          {definition && <Presets store={store} id={id} node={node} definition={definition} />}
          <div class="rows">
            {inputs
              .filter(([, spec]) => !ownFieldFor(store, spec))
              .map(([name, spec]) => (
                <InputRow
                  key={name}
                  {...{ store, canvas, id, node, name, problems }}
                  spec={shownSpec(node, definition, name, spec)}
                />
              ))}
            {strays.map((name) => {
              const remove = (): void => store.editGraph((graph) => setInput(graph, id, name, undefined));
              return (
                <Row key={name} label={name} action={<IconButton icon={X} label={`Remove ${name}`} onClick={remove} />}>
                  <span class="field-error">{problems.find((problem) => problem.input === name)?.message}</span>
                </Row>
              );
            })}
          </div>
        </fieldset>
        {node.type.startsWith(GROUP_PREFIX) && <GroupFields store={store} type={node.type} />}
        <CommandButtons store={store} canvas={canvas} />
        {definition && <About definition={definition} />}
      </div>
    </>
  );
}

function enter(store: EditorStore, path: readonly string[]): void {
  store.reveal([]);
  store.trail.value = path;
}

function Presets(props: { store: EditorStore; id: string; node: GraphNode; definition: NodeDefinition }): JSX.Element {
  const { store, id, node, definition } = props;
  // A preset leaves wires alone.
  const unwired = (values: Readonly<Record<string, Json>>): [string, Json][] =>
    Object.entries(values).filter(([name]) => !isWire(getOwn(node.inputs, name)));
  const holds = ([name, value]: [string, Json]): boolean =>
    JSON.stringify(getOwn(node.inputs, name) ?? getOwn(definition.inputs, name)?.default) === JSON.stringify(value);
  const apply = (values: [string, Json][]): void =>
    store.editGraph((graph) => values.reduce((result, [name, value]) => setInput(result, id, name, value), graph));
  return (
    <div class="presets" role="group" aria-label="Presets" hidden={!definition.presets}>
      {Object.entries(definition.presets ?? {}).map(([name, values]) => (
        <Button
          key={name}
          label={labelOf(name)}
          class="chip"
          aria-pressed={unwired(values).every(holds)}
          onClick={() => apply(unwired(values))}
        />
      ))}
    </div>
  );
}

function About({ definition }: { definition: NodeDefinition }): JSX.Element {
  const explained = Object.entries(definition.inputs).filter(([, spec]) => spec.help);
  return (
    <div class="about" hidden={!definition.help && explained.length === 0}>
      {definition.help && <p>{definition.help}</p>}
      {definition.formula && <p class="formula">{definition.formula}</p>}
      <dl class="input-help" hidden={explained.length === 0}>
        {explained.map(([name, spec]) => (
          <div key={name}>
            <dt>{labelOf(name)}</dt> <dd>{spec.help}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
