import text from '../../graphs/lessons/4-three-rules.json?raw';
import { studyPool } from '../../src/app/workers';
import { setInput } from '../../src/document/edits';
import { parseDocument } from '../../src/document/parse';
import { serialiseDocument } from '../../src/document/serialise';
import { MarkScheme, verdictOf } from '../../src/study/marking';
import type { Row } from '../report';

const HAND_INS = 60;

/** Sixty different answers to "All three rules", marked as the editor does it, from the files' bytes. */
async function marking(): Promise<Row[]> {
  const lesson = parseDocument(text);
  const files = Array.from({ length: HAND_INS }, (_, index) => {
    const weights = { apart: 5 + 5 * (index % 5), align: 1 + (index % 4), gather: 0.5 + (index % 3) };
    const work = Object.entries(weights).reduce((graph, [id, weight]) => setInput(graph, id, 'weight', weight), lesson);
    const bytes = new TextEncoder().encode(serialiseDocument({ ...work, progress: { name: `Student ${index}` } }));
    return { name: `${index}.json`, content: bytes };
  });
  const began = performance.now();
  const pool = studyPool();
  const marks = await new MarkScheme(lesson).mark(files, pool);
  const seconds = (performance.now() - began) / 1000;
  const fault = marks.find((mark) => mark.fault)?.fault;
  if (fault) throw new Error(fault);
  const passed = marks.filter((mark) => verdictOf(mark) === 'passed').length;
  const what = `Marking ${HAND_INS} hand-ins of lesson 4, on ${pool.size} threads`;
  return [{ what, measured: `${seconds.toFixed(1)} s; ${passed} passed` }];
}

export default { marking };
