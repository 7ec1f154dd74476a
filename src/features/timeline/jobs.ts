import { proxy } from 'comlink';
import { formatBytes } from '../../document/limits';
import { holdsValues, textureFolderFor } from '../../bake/formats';
import { viewToKeep } from '../../bake/picture';
import type { Timeline } from '../../bake/timeline';
import { messageOf } from '../../document/problems';
import type { default as TimelineTasks, ReportProgress } from './tasks';
import { removeTemporaryFiles } from './temporary-files';
import { fileNameFor, saveBlob } from '../../app/sharing/files';
import type { FeatureProps } from '../../app/feature';
import { startTasks } from '../../app/workers';
import { isCancellation, type WorkerHandle } from '../../threads/worker-handle';
import { OutputState, type OutputChoice } from './output-state';

/** A finished file is kept this long, for the browser to copy it to where the user wants it. */
const KEEP_MILLISECONDS = 10 * 60_000;
/** A stopped worker takes a moment to let go of its files. */
const RELEASE_MILLISECONDS = 2500;
const DOING = { steps: 'Simulating', agents: 'Writing', arrays: 'Writing', frames: 'Filming' } as const;
const NO_ROOM = ['QuotaExceededError', 'NotReadableError', 'NotFoundError'];

/** Clears away what earlier bakes left, in a tab that was closed too. A file's name starts with when it was made. */
export function removeOldFiles({ job }: OutputState): void {
  void removeTemporaryFiles((name) => !job.peek() && Date.now() - parseInt(name) > KEEP_MILLISECONDS);
}

/** Saves nothing unless all of it was made. */
export async function runJob(editor: FeatureProps, timeline: Timeline, choice: OutputChoice): Promise<void> {
  const { notices } = editor.workspace;
  const { job } = editor.stateOf(OutputState);
  const name = fileNameFor(editor.store.document.peek().title, `.${choice.kind}`);
  const id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const removeLater = (milliseconds: number, ending: string): unknown =>
    setTimeout(() => void removeTemporaryFiles((file) => file.startsWith(id) && file.endsWith(ending)), milliseconds);
  let worker: WorkerHandle<TimelineTasks> | undefined;
  const cancel = (): void => worker?.stop();
  const report: ReportProgress = (unit, done, total) => {
    if (job.peek()?.cancel === cancel) job.value = { doing: DOING[unit], fraction: done / (total || 1), cancel };
  };
  job.value = { doing: 'Starting', fraction: undefined, cancel };
  notices.close('bake');
  try {
    const files = await produce(editor, timeline, choice, {
      id,
      report,
      start: () => (worker = startTasks('timeline')),
    });
    const second = choice.kind === 'usda' ? `${textureFolderFor(name)}.zip` : `${name}.obj`;
    const saved = files.map((file, index) => ({ file, name: index === 0 ? name : second }));
    for (const each of saved) saveBlob(each.file, each.name);
    const text = `Saved ${saved.map((each) => `${each.name} (${formatBytes(each.file.size)})`).join(' and ')}.`;
    const advice = choice.kind === 'usda' && files.length > 1 ? ' Unpack the zip beside it.' : '';
    notices.show({ topic: 'bake', tone: 'info', text: text + advice });
    removeLater(RELEASE_MILLISECONDS, '.scratch');
    removeLater(KEEP_MILLISECONDS, '');
  } catch (error) {
    removeLater(RELEASE_MILLISECONDS, '');
    const text = NO_ROOM.includes((error as Error).name)
      ? 'This browser has no room for a file so large. Bake fewer frames, or use the flockwright bake command.'
      : messageOf(error);
    if (!isCancellation(error)) notices.show({ topic: 'bake', tone: 'error', title: `${name} was not saved`, text });
  }
  worker?.stop();
  job.value = undefined;
}

async function produce(
  { store, engine }: FeatureProps,
  timeline: Timeline,
  { kind: format, terrain, bodies, values, width, height }: OutputChoice,
  { id, report, start }: { id: string; report: ReportProgress; start: () => WorkerHandle<TimelineTasks> },
): Promise<Blob[]> {
  const document = store.document.peek();
  const view = engine.viewpoint.view.peek();
  const size = { width, height };
  const service = engine.service('timeline');
  if (format === 'png') {
    const picture = await service.picture(viewToKeep(view, size), view);
    if (!picture) throw new Error(engine.outage.peek());
    return [picture];
  }
  if (format !== 'mp4' && format !== 'webm') {
    const fileName = fileNameFor(document.title, `.${format}`);
    const request = {
      format,
      fileName,
      timeline,
      terrain,
      meshes: terrain,
      bodies: bodies && format === 'mdd',
      values: values && holdsValues(format),
    };
    return start().call((api) => api.bake(document, request, id, proxy(report)));
  }
  // WebKitGTK crashes if a worker is the first to use its media library, so the page asks it something first.
  window.document.createElement('video').canPlayType(`video/${format}`);
  // The camera as it was last drawn has any point that it was keeping in the middle.
  const camera = view.follow === undefined ? engine.viewpoint.lens.peek().camera : view.camera;
  return start().call(async (api) => {
    const request = { format, timeline, size, view: { ...view, camera }, followed: await service.followed() };
    return api.film(document, request, proxy(report));
  });
}
