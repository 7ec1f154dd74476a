import { expect, test } from 'vitest';
import { givenLessons } from '../../../src/app/known-lessons';
import { freshStartOf } from '../../../src/app/sharing/lesson-work';
import { readProgress } from '../../../src/document/lesson';
import { threeRules } from '../../support/graphs';

test('a lesson that is known only from a hand-in does not become the lecturer’s by starting afresh', () => {
  const start = threeRules();
  const lesson = { steps: [{ id: 'easy', goals: [{ measure: 'polarisation', over: 0, seconds: 1 }] }] };
  const handIn = { ...threeRules({ align: { weight: 9 } }), lesson, progress: { name: 'Ada', start } };
  const fresh = freshStartOf(handIn);
  expect(fresh.nodes).toEqual(start.nodes);
  expect(fresh.progress).toBeDefined();
  expect(readProgress(fresh).name).toBe('');

  givenLessons.add({ ...start, lesson });
  expect(freshStartOf(handIn)).toEqual({ ...start, lesson });
});
