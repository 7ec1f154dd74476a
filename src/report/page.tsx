import type { JSX } from 'preact';
import { version } from '../../package.json';
import { toBase64 } from '../document/embedded';
import { formatCount } from '../document/limits';
import { describeProblem } from '../document/problems';
import { serialiseDocument } from '../document/serialise';
import { settingsOf } from '../document/types';
import { countOf } from '../editor/panels/names';
import { markupOf } from '../figures/markup';
import { Answers } from './Answers';
import { RunCharts, SweepCharts } from './Charts';
import type { Findings } from './findings';
import { Formulas } from './Formulas';
import { GraphSheets, Values } from './Graph';
import { shownGraphs } from './inputs';
import { GraphNames } from './names';
import styles from './report.css?raw';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/** A longer link would fill pages. */
const LONGEST_PRINTED = 4000;
const EDGES = { wrap: 'its edges wrap', bounce: 'agents bounce off its edges', open: 'its edges are open' } as const;

/** Opens the editor at `page` on the CPU, and stops the run at the report's last step. */
export function linkToRun(page: string, fragment: string, steps: number): string {
  return `${page.replace(/[?#].*/s, '')}?backend=cpu&stop=${steps}${fragment}`;
}

/** One HTML file with no script, which loads nothing. With no link, it holds the graph's file. */
export function reportPage(findings: Findings, link: string | undefined): string {
  const { graph, run, lesson, sweep } = findings;
  const names = new GraphNames(graph);
  const graphs = shownGraphs(names);
  const warnings = [...new Set(run.warnings.map(describeProblem))];
  const body = (
    <body>
      <header>
        <p class="note">Lab report</p>
        <h1>{names.title}</h1>
        {lesson && <p class="author">{lesson.name || 'No name was given.'}</p>}
        {graph.description && <p>{graph.description}</p>}
      </header>
      <Settings {...findings} />
      {warnings.length > 0 && <h2>Warnings</h2>}
      {warnings.map((warning) => (
        <p>{warning}</p>
      ))}
      {lesson && <Answers {...lesson} />}
      <GraphSheets graphs={graphs} />
      <Formulas graphs={graphs} />
      <Values graphs={graphs} />
      <RunCharts {...{ run, names }} />
      {sweep && sweep.columns.length > 0 && <SweepCharts results={sweep} names={names} />}
      <Repeat {...findings} link={link} />
    </body>
  );
  const title = [names.title, lesson?.name, 'lab report'].filter(Boolean).join(' · ');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${markupOf(<title>{title}</title>)}
<style>
${styles}</style>
</head>
${markupOf(body)}
</html>
`;
}

function Settings({ graph, steps }: Findings): JSX.Element {
  const { seed, timeStep, world } = settingsOf(graph);
  const [wide, high, deep] = world.size;
  const size = world.dimensions === 2 ? `${wide} × ${deep} m in 2D` : `${wide} × ${high} × ${deep} m in 3D`;
  const rows = [
    ['Seed', seed],
    ['Time step', `${timeStep} s`],
    ['World', `${size}; ${EDGES[world.edges]}`],
    ['Run', `${countOf(steps, 'step')} (${Number((steps * timeStep).toPrecision(9))} s) from the start, on the CPU`],
  ];
  return (
    <ul class="values settings">
      {rows.map(([label, value]) => (
        <li>
          <span class="label">{label}</span> {value}
        </li>
      ))}
    </ul>
  );
}

function Repeat({ graph, steps, sweep, link }: Findings & { readonly link: string | undefined }): JSX.Element {
  const fileUrl = (): string =>
    `data:application/json;base64,${toBase64(new TextEncoder().encode(serialiseDocument(graph)))}`;
  return (
    <section class="whole">
      <h2>Repeat it</h2>
      {link === undefined ? (
        <p>
          This graph is too large for a link.{' '}
          <a href={fileUrl()} download="graph.json">
            Save its file
          </a>
          , open that in Flockwright {version}, choose the CPU back end, restart, and pause at step {formatCount(steps)}
          .
        </p>
      ) : (
        <p>
          <a href={link}>This link</a> holds the whole graph. It plays the same run in Flockwright {version}, and stops
          at step {formatCount(steps)}, where Measures shows the values above.
          {sweep && ' Study › Sweep repeats the sweep.'} If Flockwright is not at that address, put your own copy’s
          address before the question mark.
        </p>
      )}
      {link !== undefined && link.length <= LONGEST_PRINTED && <p class="link">{link}</p>}
    </section>
  );
}
