import type StudyTasks from '../study/tasks';

/**
 * Long work that the page gives to a worker of its own, by name. A feature's `tasks.ts` has a class as its default
 * export, and adds that here under the name of its folder.
 */
export interface Tasks {
  study: StudyTasks;
}

const files = import.meta.glob<{ default: new () => object }>('../features/*/tasks.ts');

export async function loadTasks(name: keyof Tasks): Promise<object> {
  const load = name === 'study' ? () => import('../study/tasks') : files[`../features/${name}/tasks.ts`];
  if (!load) throw new Error(`There is no src/features/${name}/tasks.ts.`);
  return new (await load()).default();
}
