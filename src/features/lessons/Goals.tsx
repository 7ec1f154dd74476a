import { Circle, CircleCheck, CircleX } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Goal } from '../../document/lesson';
import type { Graph } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import { unbroken } from '../../editor/panels/unbroken';
import { describeGoal, describeResult } from '../../study/goal-text';
import type { Checked } from './use-goals';

interface GoalsProps {
  readonly goals: readonly Goal[];
  readonly start: Graph;
  readonly checked: Checked;
  readonly onWatch: (seed: number) => void;
}

export function Goals({ goals, start, checked: { results, isHeavy }, onWatch }: GoalsProps): JSX.Element {
  return (
    <>
      <ul class="goals" aria-label="Goals" aria-live="polite" aria-busy={goals.some((goal) => !results.has(goal))}>
        {goals.map((goal, index) => {
          const result = results.get(goal);
          const state = !result ? 'checking' : result.isMet ? 'met' : 'missed';
          const Icon = { checking: Circle, met: CircleCheck, missed: CircleX }[state];
          const missedSeed = state === 'missed' ? result!.seed : undefined;
          return (
            <li key={index} data-state={state}>
              <Icon aria-hidden />
              <span>
                {unbroken(describeGoal(goal, start))}
                <small>
                  {result
                    ? unbroken(`${result.isMet ? 'Met' : 'Not yet'}: ${describeResult(goal, result)}`)
                    : 'Checking…'}
                </small>
                {missedSeed !== undefined && (
                  <Button label={`Watch seed ${missedSeed}`} class="chip" onClick={() => onWatch(missedSeed)} />
                )}
              </span>
            </li>
          );
        })}
      </ul>
      {isHeavy && (
        <p class="warning">
          This graph takes far longer to run than the lesson’s own, so marking may stop it. Make it lighter.
        </p>
      )}
    </>
  );
}
