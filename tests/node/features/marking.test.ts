import { describe, expect, test } from 'vitest';
import { compareText } from '../../../src/document/text';
import { pageWithGraph } from '../../../src/formats/page';
import { MarkScheme } from '../../../src/study/marking';
import { sortPile } from '../../../src/study/marking/pile';
import { senderOf } from '../../../src/study/marking/platforms';
import { MarkSheet } from '../../../src/study/marking/sheet';
import StudyTasks from '../../../src/study/tasks';
import { ALIGNMENT, bytesOf, EASY, handIn, HEAD_FOR, LESSON, zipOf } from '../../support/hand-ins';
import { changed } from '../../support/outcomes';

const tasks = new StudyTasks();
const pool = {
  run: async (task) => task(tasks),
  forEach: async (items, work) => {
    for (const item of items) await work(item);
  },
};

function pileOf(files, known) {
  const given = Object.entries(files).map(([name, content]) => [name, bytesOf(content)]);
  return sortPile(
    given.map(([name, bytes]) => ({ name, size: bytes.length, read: async () => bytes })),
    known,
  );
}

async function marked(files, lesson = LESSON) {
  const scheme = new MarkScheme(lesson);
  const { handIns, skipped } = await pileOf(files);
  const sheet = new MarkSheet(scheme, await scheme.mark(handIns, pool, { seconds: 60 }));
  const [header, ...lines] = sheet.table();
  const rows = lines.map((line) => Object.fromEntries(header.map((column, at) => [column, line[at]])));
  return {
    sheet,
    header,
    rows,
    skipped: Object.fromEntries([...skipped, ...sheet.skipped].map(({ file, why }) => [file, why])),
  };
}

/** Overwrites each place where a zip has this text, as another program would have written it. */
function patched(zip, text, bytes) {
  const copy = Buffer.from(zip);
  for (let at = copy.indexOf(text); at >= 0; at = copy.indexOf(text, at + 1)) copy.set(bytes, at);
  return new Uint8Array(copy);
}

/** Sets the inflated size that the zip's directory gives for its first file. */
function claiming(zip, size) {
  const copy = Buffer.from(zip);
  copy.writeUInt32LE(size, copy.indexOf('PK\x01\x02') + 24);
  return new Uint8Array(copy);
}

describe('a hand-in’s row', () => {
  const weighing = (weight) => ({ ...ALIGNMENT, inputs: { ...ALIGNMENT.inputs, weight } });
  const ADDS = 'It adds Head For, which the lesson does not teach.';
  const IDLE = `${ADDS} Its Alignment does nothing: it is muted, unwired or without effect.`;
  const inGroup = {
    groups: {
      mine: {
        inputs: [],
        outputs: [{ name: 'force', type: 'vec3' }],
        nodes: { go: HEAD_FOR, out: { type: 'group-output', inputs: { force: { from: 'go' } } } },
      },
    },
  };

  test.each([
    ['honest', handIn('Ada'), 'passed', ''],
    ['with a title of its own', handIn('Ada', undefined, { title: 'My flock' }), 'passed', ''],
    ['Head For alone', handIn('Ada', { go: HEAD_FOR }), 'review', `${ADDS} It has no Alignment.`],
    [
      'Head For in a group',
      handIn('Ada', { go: { type: 'group:mine' } }, inGroup),
      'review',
      `${ADDS} It has no Alignment.`,
    ],
    ['Head For beside the rule', handIn('Ada', { go: HEAD_FOR, align: ALIGNMENT }), 'passed', ADDS],
    ['the rule at 0', handIn('Ada', { go: HEAD_FOR, align: weighing(0) }), 'review', IDLE],
    ['the rule muted', handIn('Ada', { go: HEAD_FOR, align: { ...ALIGNMENT, muted: true } }), 'review', IDLE],
    ['edited goals', handIn('Ada', {}, { lesson: EASY }), 'failed', expect.stringContaining('were edited')],
    [
      'goals that cannot be read',
      handIn('Ada', undefined, { lesson: 7 }),
      'passed',
      expect.stringContaining('were edited'),
    ],
    [
      'another lesson’s',
      handIn('Ada', undefined, { title: 'Week 2', progress: { name: 'Ada' } }),
      'passed',
      expect.stringContaining('not saved from this lesson'),
    ],
    ['no answer', handIn('Ada', undefined, { answer: ' ' }), 'passed', 'It answers 0 of 1 question.'],
    ['no name', handIn(' '), 'passed', 'It holds no name.'],
    ['no name and no answer', handIn('', undefined, { answer: ' ' }), 'incomplete', ''],
    ['a bare graph', handIn('', undefined, { progress: undefined, lesson: undefined }), 'incomplete', ''],
  ])('%s', async (_, work, result, notes) => {
    expect((await marked({ 'work.json': work })).rows).toMatchObject([{ result, notes }]);
  });

  test.each([
    [['alignment', 'head-for'], 'Add **Alignment**.', `${ADDS} It has no Alignment.`],
    [undefined, 'Flock together, by alignment. Avoid crashes.', `${ADDS} It has no Alignment.`],
    [undefined, 'Make them agree.', ADDS],
    [['alignment'], 'Make them agree.', 'It has no Alignment.'],
    [undefined, 'Now add Head For.', ''],
  ])('with the palette %j and the text %j', async (palette, text, notes) => {
    const lesson = { palette, steps: LESSON.lesson.steps.with(0, { ...LESSON.lesson.steps[0], text }) };
    const { rows } = await marked({ 'work.json': handIn('Ada', { go: HEAD_FOR }, { lesson }) }, { ...LESSON, lesson });
    expect(rows[0].notes).toBe(notes);
  });

  test('asks for a review where the pass is owed to an untaught node, but not to one that serves the rule', async () => {
    const scaled = handIn('Cy', { more: { type: 'multiply', inputs: { a: { from: 'align' }, b: 4 } } });
    const fed = handIn('Di', { align: weighing({ from: 'four' }) });
    const { rows, sheet } = await marked({
      'a.json': handIn('Ada', { go: HEAD_FOR, align: weighing(0.01) }),
      'b.json': handIn('Bo', { align: weighing(0.01), push: { type: 'multiply', inputs: { a: [9, 0, 0], b: 2 } } }),
      'c.json': { ...scaled, nodes: { ...scaled.nodes, align: weighing(1) } },
      'd.json': { ...fed, nodes: { ...fed.nodes, four: { type: 'multiply', inputs: { a: 2, b: 2 } } } },
    });
    expect(rows.map(({ result }) => result)).toEqual(['review', 'review', 'passed', 'passed']);
    expect(rows[0].reason).toMatch(/only with Head For.*Without that it misses “Polarisation over 0.9/);
    expect(sheet.summary).toContain('2 of 4 passed, 2 of them with notes. 2 to review.');
  });

  test('names another version of the lesson, blames only the student’s own changes, and marks by this one', async () => {
    const steps = [{ id: 'do', goals: [{ measure: 'agents', under: 13, seconds: 0.1 }] }];
    const lesson = { ...changed(LESSON, { birds: { count: 20 } }), seed: 4, lesson: { steps } };
    const early = handIn('Eve', {}, { lesson: lesson.lesson });
    const { rows, sheet } = await marked(
      { 'a.json': early, 'b.json': changed(early, { birds: { count: 5 } }) },
      lesson,
    );
    expect(rows.map(({ result, reason }) => [result, reason])).toEqual([
      ['failed', ''],
      ['failed', 'Not counted: changed birds.count.'],
    ]);
    expect(rows[0].notes).toMatch(
      /another version.*the seed was 1, not 4; birds.count was 12, not 20\..*mark it again/,
    );
    expect(sheet.summary).toContain('2 started from another version');
  });

  test('takes neither layout, a default written out nor an override for another version', () => {
    const birds = { ...LESSON.nodes.birds, position: [9, 9] };
    const tidied = { ...LESSON, seed: 1, nodes: { ...LESSON.nodes, birds } };
    const work = bytesOf(handIn('Ada'));
    expect(tasks.readHandIn(tidied, work).differences).toBeUndefined();
    expect(tasks.readHandIn({ ...LESSON, seed: 7 }, work, LESSON).differences).toBeUndefined();
    const grown = { ...LESSON, nodes: { birds, drag: { type: 'drag' } } };
    expect(tasks.readHandIn(grown, work).differences).toEqual(['it had no drag', 'it had near']);
  });

  test('keeps the released columns first, and shows a student who hands in twice', async () => {
    const { header, rows, sheet } = await marked({
      'a.json': handIn('Ada Lovelace', {}),
      'b.json': handIn('Bo'),
      'late.json': handIn('ada  LOVELACE'),
    });
    expect(header.join()).toBe(
      'file,name,result,goals met,goals,reason,Polarisation over 0.9 within 4 s,goal 1 value,Why?,notes,answered,hand-ins,platform name,lesson',
    );
    expect(rows.map((row) => [row.result, row['hand-ins'], row.lesson])).toEqual([
      ['failed', 2, 'Week 3'],
      ['passed', 1, 'Week 3'],
      ['passed', 2, 'Week 3'],
    ]);
    expect(rows[2].notes).toBe('The same student also handed in a.json.');
    expect(sheet.isLessonInDoubt).toBe(false);
  });

  test('a lesson whose goals most hand-ins do not carry is doubted', async () => {
    const { sheet } = await marked({ 'a.json': handIn('Ada'), 'b.json': handIn('Bo') }, { ...LESSON, lesson: EASY });
    expect(sheet.isLessonInDoubt).toBe(true);
  });
});

describe('a pile of files', () => {
  const PAGE = '<!doctype html><head></head><body></body>';
  const pageOf = (work) => pageWithGraph(PAGE, 'work.json', JSON.stringify(work));

  test('has no rows for what is no hand-in, and says so of each', async () => {
    const others = {
      'lesson.json': LESSON,
      'lesson.html': pageOf(LESSON),
      'tried.json': { ...LESSON, progress: { ...handIn('').progress, answers: {} } },
      'first draft.json': { ...LESSON, lesson: EASY },
      'next week.json': { ...handIn(''), title: 'Week 4', progress: undefined },
      'marks.csv': 'file,name',
      'marks.txt': '\uFEFFfile,name,result,goals met\r\n',
      'class.xlsx': zipOf({ 'sheet.xml': '' }),
      'notes.txt': 'Ask Bo.',
      'sheet.pdf': '%PDF',
      'index.html': PAGE,
      'Thumbs.db': 'x',
      '._ada.json': 'x',
    };
    const { rows, skipped } = await marked({ ...others, 'ada.json': handIn('Ada'), 'cut.json': '{"flock' });
    expect(rows.map(({ file, result }) => `${file} ${result}`)).toEqual(['ada.json passed', 'cut.json broken']);
    expect(Object.keys(skipped).sort()).toEqual(Object.keys(others).sort());
  });

  test('from Moodle, zipped again on a Mac or on Windows', async () => {
    const folder = (name, id) => `${name}_${id}_assignsubmission_file_`;
    const zip = zipOf({
      [`${folder('Zoë Ångström'.normalize('NFD'), 1)}/work.json`]: handIn(''),
      [`__MACOSX/${folder('Zoë Ångström', 1)}/._work.json`]: 'x',
      [`${folder('Ren% M%ller', 2)}\\work.json.txt`]: Buffer.from(`\uFEFF${JSON.stringify(handIn(''))}`, 'utf16le'),
      [`${folder('##d Bo', 3)}/all.zip`]: zipOf({ 'work.html': pageOf(handIn('')), 'flock.png': 'x' }),
      [`${folder('Cy', 4)}/work.json`]: handIn('Cy'),
      [`${folder('Cy', 4)}/work (1).json`]: handIn('Cy'),
      [`${folder('Cy', 4)}/work (2).json`]: handIn('C.', {}),
      [`${folder('Di', 5)}/essay.pdf`]: '%PDF',
      [`${folder('Ed', 6)}/lesson.json`]: LESSON,
      [`${folder('Flo', 7)}/work.json`]: handIn('Cy'),
      [`${folder('Gus', 8)}/work.zip`]: 'cut short',
    });
    const inCp437 = patched(zip, 'Ren% M%', Buffer.from('Ren\x82 M\x81', 'latin1'));
    const { rows, skipped } = await marked({ 'class.zip': patched(inCp437, '##d Bo', Buffer.from('Ød Bo')) });
    expect(rows.map((row) => [row['platform name'], row.name, row.result, row['hand-ins']])).toEqual([
      ['Cy', 'Cy', 'passed', 2],
      ['Cy', 'C.', 'failed', 2],
      ['Di', 'Di', 'broken', 1],
      ['Ed', 'Ed', 'failed', 1],
      ['Flo', 'Cy', 'passed', 1],
      ['Gus', 'Gus', 'broken', 1],
      ['Ød Bo', 'Ød Bo', 'passed', 1],
      ['René Müller', 'René Müller', 'passed', 1],
      ['Zoë Ångström', 'Zoë Ångström', 'passed', 1],
    ]);
    expect(rows[4].notes).toContain('Another student’s file has the same name');
    expect(
      Object.keys(skipped)
        .map((file) => file.split('/').at(-1))
        .sort(compareText),
    ).toEqual(['._work.json', 'flock.png', 'work (1).json']);
  });

  test('from Blackboard takes the name from the receipt', async () => {
    const stem = (user) => `Week 3_${user}_attempt_2025-10-03-12-00-00`;
    const { rows, skipped } = await marked({
      'gradebook.zip': zipOf({
        [`${stem('al')}.txt`]: 'Name: Ada Lovelace (al)\r\nAssignment: Week 3 (flocks)\r\n',
        [`${stem('al')}_work.json`]: handIn(''),
        [`${stem('bo')}.txt`]: 'Name: Bo Peep (bo)\nFiles:\nNo files were attached.',
      }),
    });
    expect(rows.map(({ name, result }) => `${name} ${result}`)).toEqual(['Ada Lovelace passed', 'Bo Peep broken']);
    expect(Object.values(skipped)).toEqual(['The platform’s receipt.']);
  });

  test.each([
    ['submissions.zip/lovelaceada_4711_815162_work.json', 'lovelaceada'],
    ['submissions/o-neilbo_LATE_12_815163_work-1.json', 'o-neilbo'],
    ['submissions.zip/lovelaceada_4711_815162_work.zip/work.json', 'lovelaceada'],
    ['lovelaceada_471100_work.json', 'lovelaceada'],
    ['Ada_B Lovelace_4711_assignsubmission_file_work.json', 'Ada_B Lovelace'],
    ['course_471100_submissions.zip/work.json', undefined],
    ['week_3_2025_hand-ins.zip/work.json', undefined],
    ['week_3_ada.json', undefined],
    ['flock_20251003_final.json', undefined],
    ['flock_2025_final.json', undefined],
  ])('%s is from %s', (path, name) => expect(senderOf(path)?.name).toBe(name));

  test('that is fetched again adds only what is new', async () => {
    const early = { 'ada_11_1001_work.json': handIn('Ada') };
    const { handIns } = await pileOf({ 'submissions.zip': zipOf(early) });
    const again = zipOf({ ...early, 'bo_LATE_12_1002_work.json': handIn('Ada') });
    const late = await pileOf({ 'submissions (1).zip': again }, new Set(handIns.map(({ id }) => id)));
    expect(late.handIns.map(({ sender }) => sender.name)).toEqual(['bo']);
  });

  test('loses no file to a name that comes twice, or to a damaged neighbour', async () => {
    const zip = zipOf({ 'a.json': handIn('Ada'), 'b.json': handIn('Bo'), 'c.json': handIn('Cy') });
    const twice = await marked({ 'class.zip': patched(zip, 'b.json', Buffer.from('c.json')) });
    expect(twice.rows.map(({ name }) => name).sort(compareText)).toEqual(['Ada', 'Bo', 'Cy']);
    const { rows } = await marked({ 'class.zip': zip.slice().fill(0xff, 36, 60) });
    expect(rows.map(({ result }) => result)).toEqual(['broken', 'passed', 'passed']);
  });

  test.each([
    [
      'limit of 10,000 files',
      () => zipOf(Object.fromEntries(Array.from({ length: 10_001 }, (_, at) => [`${at}.json`, ''])), { level: 0 }),
    ],
    ['limit of 1,000 MB', () => claiming(zipOf({ 'a.json': new Uint8Array(1_100_000) }, { level: 0 }), 1001 * 2 ** 20)],
    ['limit of 3 zips', () => [1, 2, 3, 4].reduce((inner) => zipOf({ 'inner.zip': inner }), bytesOf(handIn('Ada')))],
    ['damaged', () => zipOf({ 'a.json': handIn('Ada') }).slice(0, 200)],
    ['empty', () => zipOf({})],
  ])('refuses a zip: %s', async (why, make) => {
    expect(await pileOf({ 'class.zip': make() })).toMatchObject({
      handIns: [],
      skipped: [{ why: expect.stringContaining(why), isFault: true }],
    });
  });

  test('takes a file that is longer than its zip claims for a damaged one', async () => {
    const { handIns } = await pileOf({ 'class.zip': claiming(zipOf({ 'a.json': ' '.repeat(1e6) }), 2000) });
    expect(handIns[0].content).toMatch(/zip is damaged/);
  });
});
