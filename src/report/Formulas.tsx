import type { ComponentChildren, JSX } from 'preact';
import { parseFormula } from '../../nodes/shared/formula/parse';
import { isMathsType } from '../maths/maths';
import { typesetLines } from '../maths/typeset';
import { chainsIn, type Chain } from './chains';
import type { ShownGraph, ShownNode } from './inputs';

/** A typeset line cannot be broken, and a longer one would leave the page. */
const LONGEST_TYPESET = 72;

/** The maths of each rule: that of Formula nodes and of chains of maths nodes, and then each built-in node's own. */
export function Formulas({ graphs }: { graphs: readonly ShownGraph[] }): JSX.Element {
  const isLive = ({ node }: ShownNode): boolean => !node.muted;
  const written = graphs.flatMap((graph) => {
    const formulas = graph.nodes.filter((each) => isLive(each) && each.definition?.role === 'formula');
    const within = graph.title === undefined ? '' : `${graph.title} › `;
    return [...formulas.map(chainOf), ...chainsIn(graph)].map((chain) => ({ ...chain, name: within + chain.name }));
  });
  const builtIn = new Map(
    graphs
      .flatMap(({ nodes }) => nodes.filter(isLive))
      .flatMap(({ definition: { type = '', title = '', formula, role } = {} }) =>
        formula === undefined || role === 'formula' || isMathsType(type) ? [] : [[title, formula] as const],
      ),
  );
  return (
    <>
      {written.length + builtIn.size > 0 && <h2>Formulas</h2>}
      {builtIn.size > 0 && (
        <p class="note lead">
          In the built-in rules, an agent has position p and velocity v, its neighbour j is at the offset d = pⱼ − p,
          and Δt is the time step.
        </p>
      )}
      {written.map((chain) => (
        <Entry name={chain.name}>
          <Written {...chain} />
        </Entry>
      ))}
      {[...builtIn].map(([title, formula]) => (
        <Entry name={title}>
          {formula.split('; ').map((line) => (
            <p>{line}</p>
          ))}
        </Entry>
      ))}
    </>
  );
}

function Entry({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="entry">
      <h4>{name}</h4>
      <div>{children}</div>
    </div>
  );
}

function chainOf({ name, inputs }: ShownNode): Chain {
  const ports = inputs.filter((input) => input.name !== 'expression');
  return {
    name,
    text: inputs.find((input) => input.name === 'expression')?.value ?? '',
    where: ports.map((port) => [port.name, port.value ?? port.sources.map((source) => source.name).join(', ')]),
    takers: [],
  };
}

function Written({ text, where, takers }: Chain): JSX.Element {
  const fits = text.split(/[\n;]/).every((line) => line.length <= LONGEST_TYPESET);
  return (
    <>
      {fits && typesetLines(parseFormula(text))}
      <pre>{text}</pre>
      <p class="note">
        {where.map(([name, meaning], index) => [index > 0 ? '; ' : 'where ', <code>{name}</code>, ` is ${meaning}`])}
        {where.length > 0 && '. '}
        {takers.length > 0 && `It feeds ${takers.join('; ')}.`}
      </p>
    </>
  );
}
