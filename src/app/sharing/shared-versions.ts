import { startOf } from '../../document/lesson';
import { meaningOf } from '../../document/step-graphs';
import { cleanName } from '../../document/text';
import { settingsOf, type GraphDocument } from '../../document/types';
import { checksumOf } from '../../formats/page';
import { browserStorage } from './web-storage';

const KEY = 'shared-lessons';
const MOST = 500;

/** Notes that a link was made to this lesson. Returns whether one was ever made here to another version, by its title. */
export function noteShared(open: GraphDocument): boolean {
  const start = startOf(open);
  const title = checksumOf(cleanName(start.title ?? ''));
  const version = `${title} ${checksumOf(meaningOf([settingsOf(start), start.nodes, start.groups, start.lesson]))}`;
  const stored = browserStorage.get(KEY);
  const others = (Array.isArray(stored) ? stored : []).filter((each) => each !== version);
  browserStorage.set(KEY, [...others, version].slice(-MOST));
  return others.some((each) => String(each).startsWith(`${title} `));
}
