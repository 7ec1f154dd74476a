import { useSignalEffect } from '@preact/signals';
import { Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { DrawerProps } from '../../app/feature';
import '../../app/styles/results.css';
import { WishInbox } from '../../app/wish-inbox';
import { errorsIn, reasonRefused } from '../../document/problems';
import { Alert, Button } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import { keepTypedText } from '../../editor/typed-text';
import { GraphNames } from '../../report/names';
import { STAGES, type Names } from '../../study/tuning/account';
import { Candidates } from './Candidates';
import type { Session } from './session';
import { SetUp } from './SetUp';
import { TuneState } from './tune-state';
import './tune.css';
import { WishForm } from './wish-form';

const PAGES = ['Set up', 'Results'] as const;
/** The share of the graph's height that the thumbnails and their tables need. */
const ROOM = 0.68;
/** About how many runs the checks add to a search's own. */
const CHECKING_RUNS = 80;

export default function TunePanel(editor: DrawerProps): JSX.Element {
  const { store, layout, addedButtons, addedBars } = editor;
  const state = editor.stateOf(TuneState);
  const form = editor.stateOf(WishForm);
  const inbox = editor.stateOf(WishInbox);
  const session = state.session.value;
  const document = store.meaning.value;
  const request = form.request.value;
  const [wantedPage, setPage] = useState<(typeof PAGES)[number]>('Results');
  const [refusal, setRefusal] = useState<{ readonly text: string; readonly of: unknown }>();
  const names = useMemo((): Names => {
    const all = new GraphNames(document);
    return { measure: (column) => all.heading(column), input: (input) => all.input(input).name };
  }, [document]);
  useLayoutEffect(() => void (layout.sizes.drawer.value = Math.max(layout.sizes.drawer.value, ROOM)), []);
  useSignalEffect(() => {
    const offered = inbox.offered.value;
    if (!offered) return;
    inbox.offered.value = undefined;
    form.take(offered);
    setPage('Set up');
  });
  const search = (): void => {
    if (!keepTypedText()) return;
    const asked = form.request.peek();
    const isBroken = errorsIn(store.analysis.peek().problems).length > 0;
    const text = isBroken ? 'The graph has errors. Mend them first.' : reasonRefused(() => state.start(asked));
    setRefusal(text === undefined ? undefined : { text, of: asked });
    setPage(text === undefined ? 'Results' : 'Set up');
  };
  const page = session ? wantedPage : 'Set up';
  const isBusy = session && session.busy.value > 0 && !session.isCancelled.value;

  return (
    <>
      <header class="results-bar tune-bar">
        <h2>Tune</h2>
        {session &&
          PAGES.map((name) => (
            <Button key={name} label={name} class="chip" aria-pressed={name === page} onClick={() => setPage(name)} />
          ))}
        {addedButtons}
        <p class="muted">{session && !isBusy && countOf(session.done.value, 'run')}</p>
        {isBusy ? (
          <Button label="Cancel" onClick={() => session.cancel()} />
        ) : (
          <Button
            icon={Search}
            label="Search"
            class={page === 'Set up' ? 'button primary' : 'button'}
            onClick={search}
          />
        )}
      </header>
      {isBusy && <Progress session={session} />}
      {addedBars}
      <Alert class="tune-note error" text={refusal?.of === request ? refusal.text : session?.fault.value} />
      {session && page === 'Results' ? (
        <Candidates {...{ state, session, names }} />
      ) : (
        <SetUp {...{ form, document, names }} />
      )}
    </>
  );
}

/** A search ends as soon as it has its answer, so only its longest time is known. */
function Progress({ session }: { readonly session: Session }): JSX.Element {
  const { stage, runs } = session.tuning;
  const done = session.done.value;
  const most = runs + CHECKING_RUNS;
  const isCounted = stage !== 'ranging' && done < most;
  const seconds = (((performance.now() - session.began) / 1000) * (most - done)) / done;
  const left = seconds < 90 ? `${Math.ceil(seconds / 5) * 5} s` : `${Math.round(seconds / 60)} min`;
  return (
    <div class="tune-note tune-progress">
      <progress aria-label="Runs" {...(isCounted && { value: done })} max={most} key={isCounted} />
      <span class="muted">
        {`${STAGES[stage]}: ${countOf(done, 'run')}${isCounted && done >= 8 ? `, up to about ${left} more` : ''}`}
      </span>
    </div>
  );
}
