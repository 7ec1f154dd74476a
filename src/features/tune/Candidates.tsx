import { Check } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { reasonRefused } from '../../document/problems';
import { Alert, Button } from '../../editor/panels/controls';
import {
  additions,
  describeAim,
  describeMeasured,
  headline,
  remarks,
  titleOfAim,
  type Names,
} from '../../study/tuning/account';
import type { Free } from '../../study/tuning/free-values';
import type { Leeway } from '../../study/tuning/leeway';
import { moreToFree } from '../../study/tuning/remedies';
import { isSure } from '../../study/tuning/search';
import { isBound } from '../../study/tuning/verdict';
import type { Candidate, Session } from './session';
import { Thumbnail } from './Thumbnail';
import type { TuneState } from './tune-state';

const MATTERS = { much: 'Much', some: 'A little', not: 'No' } as const;

interface Props {
  readonly state: TuneState;
  readonly session: Session;
  readonly names: Names;
  /** What was known to stand in the way before the search. */
  readonly warnings: readonly string[] | undefined;
  readonly onFreeMore: (more: readonly Free[]) => void;
}

/** The best few as thumbnails, and what is known of the one that is chosen. */
export function Candidates({ state, session, names, warnings = [], onFreeMore }: Props): JSX.Element {
  const candidates = session.candidates.value;
  const [picked, setPicked] = useState<Candidate>();
  const [refusal, setRefusal] = useState<string>();
  const chosen = candidates.find((each) => each === picked) ?? candidates[0];
  const answer = chosen?.answer.value;
  const apply = (candidate: Candidate): void => {
    setPicked(candidate);
    setRefusal(reasonRefused(() => state.apply(candidate)));
  };
  const pick = (candidate: Candidate): void => {
    setPicked(candidate);
    void session.findLeeway(candidate);
  };
  const unchecked = session.isCancelled.value
    ? `The search was cancelled.${chosen ? ' These were its best, and have not been checked.' : ''}`
    : !session.fault.value && (chosen ? 'The best so far:' : 'The first runs are under way.');
  const isMissed = answer && !isSure(answer);
  const more = useMemo(() => moreToFree(session.tuning), [session]);
  const { tuning } = session;
  const leeway = chosen?.leeway.value;
  const said = useMemo(
    () => (answer ? [...remarks(tuning, answer, names, leeway), ...additions(tuning, answer.values, names)] : []),
    [answer, names, leeway],
  );
  const isRunnerUp = answer && !answer.verdict.isMet && chosen !== candidates[0];

  return (
    <div class="tune-body">
      {state.isStale.value && <p class="warning">The graph has changed since this search, so it may no longer hold.</p>}
      <p role="status" class={answer ? (isMissed ? 'warning' : 'success') : 'muted'}>
        {isRunnerUp ? 'This one does not meet the wish.' : answer ? headline(tuning, answer) : unchecked}
      </p>
      <Alert text={refusal} />
      <ul class="tune-candidates" aria-label="The best few">
        {candidates.map((candidate, index) => (
          <li key={candidate.values.join()}>
            <button
              type="button"
              aria-label={`Result ${index + 1}`}
              aria-pressed={candidate === chosen}
              onClick={() => pick(candidate)}
            >
              <Thumbnail film={candidate.film.value} />
            </button>
            <span class="muted ellipsis">{captionOf(candidate)}</span>
            {state.isApplied(candidate) ? (
              <Button icon={Check} label="In use" class="chip" title="Play it again" onClick={() => apply(candidate)} />
            ) : (
              <Button
                label="Apply"
                class={candidate === chosen ? 'button primary' : 'button'}
                aria-label={`Apply result ${index + 1}`}
                onClick={() => apply(candidate)}
              />
            )}
          </li>
        ))}
      </ul>
      {isMissed && warnings.length > 0 && <p class="warning">{warnings.join(' ')}</p>}
      {answer && said.length > 0 && <p>{said.join(' ')}</p>}
      {answer && !answer.verdict.isMet && more.length > 0 && (
        <Button label="Search with those too" class="button tune-action" onClick={() => onFreeMore(more)} />
      )}
      {chosen && <Details {...{ session, names }} candidate={chosen} />}
    </div>
  );
}

function captionOf({ answer: { value: answer } }: Candidate): string {
  if (!answer) return 'Not checked';
  const { isMet, held, runs, findings } = answer.verdict;
  if (findings.every(({ aim }) => isBound(aim))) return `${held} of ${runs} seeds`;
  return isMet ? 'Meets it' : 'Misses';
}

function rangeText(leeway: Leeway | undefined): string {
  if (!leeway?.holds) return '';
  const [low, high] = leeway.holds;
  return low === high ? 'only here' : `${low} to ${high}`;
}

function Details({
  session,
  names,
  candidate,
}: Pick<Props, 'session' | 'names'> & { candidate: Candidate }): JSX.Element {
  const { tuning } = session;
  const answer = candidate.answer.value;
  const leeway = candidate.leeway.value;
  const pending = answer && session.busy.value > 0 ? '…' : '';
  return (
    <div class="tune-tables">
      <table class="results" aria-label="Values">
        <thead>
          <tr>
            <th>Value</th>
            <th>Was</th>
            <th>Tuned</th>
            {answer && <th>Matters</th>}
            {answer?.verdict.isMet && <th>Holds from</th>}
          </tr>
        </thead>
        <tbody>
          {tuning.free.map(({ input, own }, index) => (
            <tr key={input}>
              <th>{names.input(input)}</th>
              <td class="figures muted">{own}</td>
              <td class="figures">{candidate.values[index]}</td>
              {answer && <td class="figures">{leeway ? MATTERS[leeway[index]!.matters] : pending}</td>}
              {answer?.verdict.isMet && <td class="figures">{rangeText(leeway?.[index]) || pending}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {answer && (
        <table class="results" aria-label="Measures on fresh seeds">
          <thead>
            <tr>
              <th>Measure</th>
              <th>Wanted</th>
              <th>On fresh seeds</th>
            </tr>
          </thead>
          <tbody>
            {answer.verdict.findings.map((finding, index) => (
              <tr key={index}>
                <th>{titleOfAim(finding.aim, names)}</th>
                <td class="figures">{describeAim(finding.aim)}</td>
                <td class={finding.isMet ? 'figures' : 'figures warning'}>
                  {`${describeMeasured(finding)}${finding.isMet ? '' : ', missed'}`}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
