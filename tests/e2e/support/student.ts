import { expect } from '@playwright/test';
import { button, documentOf, enter, locate, region } from './app';
import { between, clickAt, clickOn, nextFrame, wire } from './canvas';

/** "Look ahead" as `lookAhead`. */
const portOf = (label) => label.toLowerCase().replace(/ (\w)/g, (_, letter) => letter.toUpperCase());

/** Does a lesson's open step with pointer and keys, and refuses to touch what the step's text does not name. */
export class Student {
  constructor(page) {
    this.page = page;
    this.step = page.getByRole('group', { name: 'This step' });
    this.goals = page.getByRole('list', { name: 'Goals' }).getByRole('listitem');
  }

  /** Reads the step that has just opened. */
  async read() {
    this.bold = await this.step.locator('p strong').allTextContents();
    this.text = (await this.step.locator('> p').allTextContents()).join('\n');
  }

  /** A name that the text has in bold. */
  named(name) {
    expect(this.bold).toContain(name);
    return name;
  }

  async expectGoals(...states) {
    const found = () => this.goals.evaluateAll((items) => items.map(({ dataset }) => dataset.state));
    await expect.poll(found, { intervals: [50] }).toEqual(states);
  }

  /** The id and first output of the node that the text calls so. */
  async find(title) {
    expect(this.text).toContain(title);
    const nodes = await this.page.evaluate(() => {
      const { document, library } = window.flockwright.store;
      return Object.entries(document.value.nodes).map(([id, node]) => {
        const kind = library.get(node.type);
        return { id, title: node.title ?? kind?.title, output: Object.keys(kind?.outputs ?? {})[0] };
      });
    });
    const found = nodes.filter((node) => node.title === title);
    expect(found, title).toHaveLength(1);
    return found[0];
  }

  async add(title) {
    await button(region(this.page, 'Palette'), this.named(title)).click();
    await nextFrame(this.page);
  }

  /** Each end is "Node: Port", or a node alone for its first output. */
  async wire(from, to) {
    const [sourceTitle, output] = from.split(': ');
    const [targetTitle, input] = to.split(': ');
    const source = await this.find(sourceTitle);
    const { id } = await this.find(targetTitle);
    const port = portOf(this.named(input));
    const before = (await documentOf(this.page)).nodes[id].inputs?.[port];
    await wire(this.page, source.id, output ? portOf(this.named(output)) : source.output, id, port);
    expect((await documentOf(this.page)).nodes[id].inputs?.[port], `${from} into ${to}`).not.toEqual(before);
  }

  /** Clicks the middle of the wire between two ports. */
  async clickWire(from, to) {
    const source = await this.find(from);
    const [title, input] = to.split(': ');
    const target = await this.find(title);
    const start = await locate(this.page, source.id, `out:${source.output}`);
    const end = await locate(this.page, target.id, `in:${portOf(this.named(input))}`);
    await clickAt(this.page, between(start, end));
  }

  async set(where, value) {
    const [title, label] = where.split(': ');
    await clickOn(this.page, (await this.find(title)).id);
    await enter(region(this.page, 'Inspector'), this.named(label), String(value));
  }

  async setSlider(label, value) {
    const box = region(this.page, 'Blackboard').getByRole('textbox', { name: new RegExp(`^${this.named(label)}`) });
    await box.fill(String(value));
    await box.press('Enter');
  }

  async typeFormula(text) {
    await clickOn(this.page, (await this.find('Formula')).id);
    await region(this.page, 'Inspector').getByLabel('Formula', { exact: true }).click();
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
  }

  press(name) {
    return button(this.page, this.named(name)).click();
  }

  async choose(menu, item) {
    await this.press(menu);
    await this.page.getByRole('menuitem', { name: this.named(item), exact: true }).click();
  }
}
