import { Circle, CircleCheck, CircleX } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Goal } from '../../document/lesson';
import { describeGoal, describeResult } from '../../study/goal-text';
import type { Checked } from './use-goals';

export function Goals({ goals, checked }: { goals: readonly Goal[]; checked: Checked }): JSX.Element {
  return (
    <ul class="goals" aria-label="Goals" aria-live="polite" aria-busy={checked.isChecking}>
      {goals.map((goal, index) => {
        const result = checked.isChecking ? undefined : checked.results.get(goal);
        const state = !result ? 'checking' : result.isMet ? 'met' : 'missed';
        const Icon = { checking: Circle, met: CircleCheck, missed: CircleX }[state];
        return (
          <li key={index} data-state={state}>
            <Icon aria-hidden />
            <span>
              {describeGoal(goal)}
              <small>
                {result ? `${result.isMet ? 'Met' : 'Not yet'}: ${describeResult(goal, result)}` : 'Checking…'}
              </small>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
