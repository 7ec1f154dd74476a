import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { button, downloaded, expectTitle, ready, region, testWithoutGl as test } from './support/app';
import { Student } from './support/student';

const addRule = (title) => async (student) => {
  await student.add(title);
  await student.wire('Neighbours', `${title}: Neighbours`);
  await student.wire(title, 'Birds: Steering');
};

const sweep = (runs) => async (student) => {
  await student.choose('Study', 'Sweep');
  await student.press('Run');
  await expect(student.page.getByText(`${runs} of ${runs} runs`)).toBeVisible();
};

/** The work of each step, by lesson and by the step's id. */
const WORK = {
  '1-separation': {
    wire: addRule('Separation'),
    async tune(student) {
      await student.set('Separation: Distance', 3.5);
      await student.set('Separation: Weight', 12);
    },
  },
  '2-alignment': {
    wire: addRule('Alignment'),
    async tune(student) {
      await student.set('Alignment: Weight', 4);
      await student.set('Neighbours: Radius', 8);
    },
  },
  '3-cohesion': {
    wire: addRule('Cohesion'),
    tune: (student) => student.set('Neighbours: Radius', 12),
  },
  '4-three-rules': {
    async tune(student) {
      await student.set('Separation: Weight', 20);
      await student.set('Alignment: Weight', 2);
      await student.set('Cohesion: Weight', 1);
    },
  },
  '5-field-of-view': {
    async tune(student) {
      await student.set('Neighbours: View angle', 360);
      await student.expectGoals('met', 'missed');
      await student.set('Neighbours: View angle', 175);
    },
    sweep: sweep(45),
  },
  '6-build-cohesion': {
    async each(student) {
      await student.add('Each Neighbour');
      await student.add('Mean');
      await student.wire('Neighbours', 'Each Neighbour: Neighbours');
      await student.wire('Each Neighbour: Offset', 'Mean: Value');
      await student.wire('Mean', 'Birds: Steering');
    },
    async weight(student) {
      await student.add('Multiply');
      await student.wire('Mean', 'Multiply: A');
      await student.set('Multiply: B', 3);
      await student.wire('Multiply', 'Birds: Steering');
      await student.expectGoals('met', 'missed');
      await student.clickWire('Mean', 'Birds: Steering');
      await student.page.keyboard.press(student.named('Delete'));
    },
  },
  '7-rocks-and-a-hawk': {
    async rocks(student) {
      await student.add('Avoid');
      await student.wire('Avoid', 'Birds: Steering');
    },
    async hawk(student) {
      await student.add('Evade');
      await student.wire('Nearest hawk: Mover', 'Evade: Threat');
      await student.wire('Evade', 'Birds: Steering');
    },
  },
  '8-order-from-noise': {
    sweep: sweep(36),
    tune: (student) => student.setSlider('Noise', 3.1),
  },
  '9-separation-formula': {
    async type(student) {
      await student.add('Formula');
      await student.typeFormula(student.named('mean(-d)'));
      await student.wire('Each Neighbour: Offset', 'Formula: d');
      await student.wire('Formula', 'Birds: Steering');
    },
    match: (student) => student.typeFormula('8 * mean(-d / length(d)^2, length(d) < 2)'),
  },
  '10-predators-and-prey': {
    async eat(student) {
      await student.add('Food');
      await student.wire('Sheep', 'Food: Food');
      await student.wire('Wolves', 'Food: Eaters');
      await student.wire('Food: Life', 'Sheep: Life');
      await expect(student.page.locator('.walk-hint')).toBeHidden();
    },
    async breed(student) {
      await student.add('Offspring');
      await student.wire('Food: Ate', 'Offspring: When');
      await student.wire('Offspring: Life', 'Wolves: Life');
      await student.set('Offspring: Mean wait', 0);
    },
    async swing(student) {
      await student.press('Measures');
      await expect(region(student.page, 'Measures')).toContainText(student.named('Agents'));
      await student.setSlider('A wolf’s life', 6);
    },
  },
};

const COURSE = Object.keys(WORK);
const pathOf = (name) => `graphs/lessons/${name}.json`;
const read = (name) => JSON.parse(readFileSync(pathOf(name), 'utf8'));

/** From the prediction to the hand-in, whose text it returns. */
async function doLesson(page, name) {
  const { title, lesson } = read(name);
  const student = new Student(page);
  const all = (state, goals) => goals.map(() => state);
  await expectTitle(page, title);
  await ready(page);
  await expect(button(page, 'Next')).toBeDisabled();
  for (const { id, title: heading, question, choices, goals = [] } of lesson.steps) {
    await test.step(`${name}: ${id}`, async () => {
      await expect(student.step.getByRole('heading')).toHaveText(heading);
      await student.read();
      await student.expectGoals(...all('missed', goals));
      await WORK[name][id]?.(student);
      await student.expectGoals(...all('met', goals));
      if (choices) await page.getByLabel(choices[1], { exact: true }).check();
      else if (question) await page.getByLabel(question).fill(`Answer to ${id}`);
      await button(page, 'Next').click();
    });
  }
  await student.expectGoals(...lesson.steps.flatMap(({ goals = [] }) => all('met', goals)));
  await expect(region(page, 'Lesson')).not.toContainText(/Not counted|still to answer/);
  await page.getByLabel('Your name').fill('Ada');
  const { text } = await downloaded(page, () => button(page, 'Save the hand-in').click());
  await button(page, 'Step 1, done').click();
  await expect(page.getByRole('radio').first()).toBeDisabled();
  await button(page, 'Hand in').click();
  return text;
}

async function doLessons(page, info, names) {
  const requests = [];
  page.context().on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  const address = `${pathToFileURL('dist/app/flockwright.html').href}?new`;
  await page.goto(address);
  const tables = [];
  for (const [at, name] of names.entries()) {
    if (at > 0 && read(names[at - 1]).lesson.next === `lessons/${name}`) await button(page, 'Next lesson').click();
    else {
      await button(page, 'Study').click();
      await page.getByRole('menuitem', { name: 'Lessons', exact: true }).click();
      await expect(page.getByRole('dialog').locator('li strong')).toHaveText(COURSE.map((each) => read(each).title));
      await page.getByRole('dialog').getByText(read(name).title).click();
    }
    const handIn = info.outputPath(`${name}.json`);
    writeFileSync(handIn, await doLesson(page, name));
    // It is marked while the next lesson is done.
    tables.push(promisify(execFile)(process.execPath, ['dist/cli/flockwright.js', 'grade', pathOf(name), handIn]));
  }
  for (const { stdout } of await Promise.all(tables)) expect(stdout).toMatch(/,Ada,passed,.*Answer to explain/);
  expect(requests).toEqual([address]);
}

test('the work below covers the course', () => {
  const files = readdirSync('graphs/lessons').filter((file) => file.endsWith('.json'));
  expect(COURSE.map((name) => `${name}.json`).sort()).toEqual(files.sort());
});

const SHORT = ['6-build-cohesion', '9-separation-formula'];

test('a student does lessons from their text, on the single file with no WebGL and no network', ({ page }, info) =>
  doLessons(page, info, SHORT));

test('a student does the other lessons too @long', ({ page }, info) =>
  doLessons(
    page,
    info,
    COURSE.filter((name) => !SHORT.includes(name)),
  ));
