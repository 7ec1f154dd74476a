import type { JSX } from 'preact';
import { countOf } from '../editor/panels/names';
import { drawGraph } from './graph-picture';
import type { ShownGraph, ShownInput } from './inputs';

/** The sentence of an input's help that says what 0 stands for. */
const ABOUT_ZERO = /(?:^|\. )((?:At 0|0 means|0 keeps) .*?)\.(?: |$)/;

export function GraphSheets({ graphs }: { graphs: readonly ShownGraph[] }): JSX.Element {
  return (
    <>
      <h2>The graph</h2>
      {graphs.map((graph) => {
        const { pictures, leftOut } = drawGraph(graph);
        const captionOf = (index: number): string =>
          [
            graph.title !== undefined && `Inside the group “${graph.title}”.`,
            pictures.length > 1 && `Sheet ${index + 1} of ${pictures.length}.`,
            pictures.length > 1 && index === 0 && 'An arrow names a node on another sheet.',
            leftOut > 0 && index === pictures.length - 1 && `The table has ${countOf(leftOut, 'more node')}.`,
          ]
            .filter(Boolean)
            .join(' ');
        return pictures.map(({ element }, index) => (
          <figure class="sheet">
            {element}
            <figcaption class="note">{captionOf(index)}</figcaption>
          </figure>
        ));
      })}
    </>
  );
}

export function Values({ graphs }: { graphs: readonly ShownGraph[] }): JSX.Element {
  return (
    <>
      <h2>Values</h2>
      <p class="note lead">Values in bold differ from their defaults. An arrow is a wire.</p>
      {graphs.map(({ title, nodes }) => (
        <>
          {title !== undefined && <h3>Inside the group “{title}”</h3>}
          {nodes.map(({ name, node, definition, inputs }) => {
            const kind = definition?.title ?? node.type;
            const about = [!name.includes(kind) && kind, node.muted && 'muted'].filter(Boolean).join(', ');
            return (
              inputs.length > 0 && (
                <div class="entry">
                  <h4>
                    {name} <span class="note">{about}</span>
                  </h4>
                  <ul class="values">{inputs.map(itemOf)}</ul>
                </div>
              )
            );
          })}
        </>
      ))}
    </>
  );
}

function itemOf({ label, value, sources, isSet, typed, spec }: ShownInput): JSX.Element {
  const meaning = typed === 0 && ABOUT_ZERO.exec(spec.help ?? '')?.[1];
  const wires = `← ${sources.map(({ name }) => name).join(', ')}`;
  return (
    <li>
      <span class="label">{label}</span> {value === undefined ? wires : isSet ? <b>{value}</b> : value}
      {meaning && <span class="note"> ({meaning.replace(/^At/, 'at')})</span>}
    </li>
  );
}
