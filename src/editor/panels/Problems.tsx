import { CircleAlert, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { describeProblem, type Problem } from '../../document/problems';
import type { EditorStore } from '../store';
import { FixButton } from './FixButton';
import { countOf, labelAlong, titlesAlong } from './names';

interface ProblemsProps {
  readonly store: EditorStore;
  readonly problems: readonly Problem[];
  readonly onReveal: (path: readonly string[]) => void;
}

const MOST_SHOWN = 200;

/** Errors first, and each problem once, though the editor and the simulation may both find it. */
export function mergeProblems(...lists: (readonly Problem[])[]): Problem[] {
  const distinct = new Map(lists.flat().map((problem) => [describeProblem(problem), problem]));
  return [...distinct.values()].sort((a, b) => +(b.severity === 'error') - +(a.severity === 'error'));
}

export function Problems({ store, problems, onReveal }: ProblemsProps): JSX.Element {
  if (problems.length === 0) return <p class="empty">No problems.</p>;
  return (
    <ul class="problems" aria-label="Problems">
      {problems.slice(0, MOST_SHOWN).map((problem, index) => {
        const { severity, message, path = [], input } = problem;
        const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
        const place = [...titlesAlong(store, path), ...(input === undefined ? [] : [labelAlong(store, path, input)])];
        return (
          <li key={index}>
            <button type="button" class="problem" onClick={() => onReveal(path)}>
              <Icon class={severity} role="img" aria-hidden={false} aria-label={severity} />
              <span>
                <strong>{place.join(' › ') || 'Graph'}</strong> {message}
              </span>
            </button>
            <FixButton store={store} problem={problem} />
          </li>
        );
      })}
      {problems.length > MOST_SHOWN && <li class="empty">And {countOf(problems.length - MOST_SHOWN, 'other')}.</li>}
    </ul>
  );
}
