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
import { joinedFree, type Free } from '../../study/tuning/free-values';
import { liveSpecies } from '../../study/tuning/rules';
import { sightsFor, withSights } from '../../study/tuning/sight';
import { runsToCheck } from '../../study/tuning/tuning';
import { whyImpossible } from '../../study/tuning/wish';
import { Candidates } from './Candidates';
import type { Session } from './session';
import { SetUp } from './SetUp';
import { TuneState } from './tune-state';
import './tune.css';
import { WishForm } from './wish-form';

const PAGES = ['Set up', 'Results'] as const;
/** The share of the graph's height that the panel may take, until the splitter is moved. */
const ROOM = 0.54;
const NO_FLOCK =
  'There is no flock to tune yet. Add a Species, and wire rules such as Separation, Alignment and Cohesion into its steering.';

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
    const all = new GraphNames(withSights(document, sightsFor(document, request.look)));
    return {
      measure: (column) => all.heading(column),
      input: (input) => all.input(input).name,
      node: (id) => all.subject(id),
    };
  }, [document, request.look]);
  useLayoutEffect(() => {
    const { drawer } = layout.sizes;
    const before = drawer.peek();
    drawer.value = Math.max(before, ROOM);
    return () => void (drawer.value = drawer.peek() === ROOM ? before : drawer.peek());
  }, []);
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
    const impossible = asked.wants.map(whyImpossible).find(Boolean);
    const text = isBroken
      ? 'The graph has errors. Mend them first.'
      : (impossible ?? reasonRefused(() => state.start(asked)));
    setRefusal(text === undefined ? undefined : { text, of: asked });
    setPage(text === undefined ? 'Results' : 'Set up');
  };
  const freeMore = (more: readonly Free[]): void => {
    form.choose({ free: joinedFree(document, request.free, more) });
    search();
  };
  const page = session ? wantedPage : 'Set up';
  const hasFlock = liveSpecies(document).length > 0;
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
          hasFlock && (
            <Button
              icon={Search}
              label="Search"
              class={page === 'Set up' && !form.choices.value.remedy ? 'button primary' : 'button'}
              onClick={search}
            />
          )
        )}
      </header>
      {isBusy && <Progress session={session} />}
      {addedBars}
      <Alert class="tune-note error" text={refusal?.of === request ? refusal.text : session?.fault.value} />
      {session && page === 'Results' ? (
        <Candidates {...{ state, session, names }} warnings={form.choices.value.warnings} onFreeMore={freeMore} />
      ) : hasFlock ? (
        <SetUp {...{ form, document, names }} />
      ) : (
        <p class="tune-body muted">{NO_FLOCK}</p>
      )}
    </>
  );
}

/** A search ends as soon as it has its answer, so only its longest time is known. */
function Progress({ session }: { readonly session: Session }): JSX.Element {
  const { stage, runs, free } = session.tuning;
  const done = session.done.value;
  const most = runs + runsToCheck(free.length);
  const isCounted = done < most;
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
