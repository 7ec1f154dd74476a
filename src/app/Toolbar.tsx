import { useComputed } from '@preact/signals';
import { Columns2, Download, FilePlus, FolderOpen, History, Images, Keyboard, Link, Moon } from 'lucide-preact';
import { MountainSnow, Redo2, Sun, Undo2, Workflow, type LucideIcon } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from '../editor/panels/controls';
import { IconButton } from '../editor/panels/IconButton';
import { useOneTabStop } from '../editor/panels/one-tab-stop';
import { hasTypedText } from '../editor/typed-text';
import logo from './icon.svg';
import type { Arrangement, Layout } from './layout';
import { Menu } from './Menu';
import type { SaveState } from './sharing/autosave';
import { chooseFile, displayTitle } from './sharing/files';
import { MENUS, type FeatureProps } from './feature';
import { Transport } from './Transport';
import type { Workspace } from './workspace';

const ARRANGEMENTS: readonly (readonly [Arrangement, LucideIcon, string])[] = [
  ['graph', Workflow, 'Graph only'],
  ['both', Columns2, 'Graph and viewport'],
  ['viewport', MountainSnow, 'Viewport only'],
];

const SAVE_STATES: Readonly<Record<SaveState | 'typing', string>> = {
  typing: 'Typing…',
  unchanged: '',
  saving: 'Saving…',
  saved: 'Autosaved',
  full: 'Not autosaved',
  blocked: 'Not autosaved',
};

const COMMANDS = 'button:not([role=menuitem])';

/** The toolbar is one stop for the Tab key, and the arrows, Home and End move along it. */
function moveAlong(event: KeyboardEvent): void {
  const commands = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(`${COMMANDS}:enabled`)];
  const at = commands.indexOf(event.target as HTMLElement);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (at < 0 || to === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  commands.at(to % commands.length)!.focus();
}

export function Toolbar(editor: FeatureProps): JSX.Element {
  const { store, workspace, layout } = editor;
  const title = useComputed(() => displayTitle(store.document.value)).value;
  const autosave = workspace.autosave.value;
  const saveState = hasTypedText.value && !autosave?.hasFailed ? 'typing' : (autosave?.state.value ?? 'unchanged');
  const bar = useRef<HTMLDivElement>(null);
  useOneTabStop(bar, COMMANDS);
  const isDark = layout.theme.value === 'dark';
  const command = (Icon: LucideIcon, label: string, hint: string, onClick: () => void): JSX.Element => (
    <button
      type="button"
      class={label === 'Examples' ? 'command' : 'command plain'}
      aria-label={label}
      title={hint}
      onClick={onClick}
    >
      <Icon aria-hidden />
      <span>{label}</span>
    </button>
  );

  return (
    <header>
      <div ref={bar} class="toolbar" role="toolbar" aria-label="Commands" onKeyDown={moveAlong}>
        <div class="toolbar-group toolbar-files">
          <h1 class="brand">
            <img src={logo} alt="" width={22} height={22} />
            <span>Flockwright</span>
          </h1>
          {command(FilePlus, 'New', 'Start an empty graph', () => void workspace.open({ kind: 'new' }))}
          {command(FolderOpen, 'Open', 'Open a graph file', () =>
            chooseFile((file) => void workspace.open({ kind: 'file', file })),
          )}
          {command(Download, 'Save', 'Save the graph as a JSON file', () => workspace.saveFile())}
          {command(History, 'Recent', 'Graphs kept in this browser', () => (layout.dialog.value = 'recent'))}
          {command(Images, 'Examples', 'Browse the examples', () => (layout.dialog.value = 'examples'))}
          <span class="divider" />
          {MENUS.map((name) => (
            <Menu key={name} name={name} editor={editor} />
          ))}
        </div>
        <div class="toolbar-group toolbar-history">
          <span class="divider" />
          <IconButton icon={Undo2} label="Undo" repeats disabled={!store.canUndo.value} onClick={() => store.undo()} />
          <IconButton icon={Redo2} label="Redo" repeats disabled={!store.canRedo.value} onClick={() => store.redo()} />
        </div>
        <div class="toolbar-title">
          <Button
            label={title}

            class="command ellipsis"
            title="Graph settings"
            onClick={() => showSettings(workspace, layout)}
          />
          <span class={`save-state ${saveState}`}>{SAVE_STATES[saveState]}</span>
        </div>
        <div class="toolbar-group toolbar-run">
          <Transport {...editor} />
          <div class="segmented" role="group" aria-label="Arrangement">
            {ARRANGEMENTS.map(([arrangement, icon, label]) => (
              <IconButton
                key={arrangement}
                {...{ icon, label }}
                pressed={layout.arrangement.value === arrangement}
                onClick={() => (layout.arrangement.value = arrangement)}
              />
            ))}
          </div>
        </div>
        <div class="toolbar-group toolbar-page">
          <IconButton
            icon={isDark ? Sun : Moon}
            label={isDark ? 'Light theme' : 'Dark theme'}
            onClick={() => (layout.theme.value = isDark ? 'light' : 'dark')}
          />
          <IconButton icon={Keyboard} label="Keys" onClick={() => (layout.dialog.value = 'keys')} />
          <button
            type="button"
            class="button primary"
            aria-label="Share"
            onClick={() => (layout.dialog.value = 'share')}
          >
            <Link aria-hidden />
            <span>Share</span>
          </button>
        </div>
      </div>
    </header>
  );
}

function showSettings({ store }: Workspace, layout: Layout): void {
  store.reveal([]);
  layout.showGraph();
  layout.isOpen.inspector.value = true;
}
