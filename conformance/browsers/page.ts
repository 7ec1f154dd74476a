import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { By, Key, type WebDriver, type WebElement } from 'selenium-webdriver';
import type { GraphDocument } from '../../src/document/types';
import type { EngineStatus } from '../../src/simulation/status';
import type { Browser, Setting } from './launch';
import type { Site } from './site';

export interface Point {
  readonly x: number;
  readonly y: number;
}

const PATIENCE_MILLISECONDS = 180_000;

/** The last control of that name that is shown, which is the one in a dialog or a menu if there is one. */
const FIND_CONTROL = `
  const [selector, name] = arguments;
  const nameOf = (each) => each.getAttribute('aria-label') ?? (each.labels?.[0] ?? each).innerText.trim().split('\\n')[0];
  const root = document.querySelector('dialog[open]') ?? document;
  const found = [...root.querySelectorAll(selector)].findLast(
    (each) => each.getClientRects().length > 0 && !each.disabled && nameOf(each) === name);
  found?.scrollIntoView({ block: 'nearest' });
  return found;`;

/** The app in a browser, under a real pointer and real keys. Code for the page is text, since Vite rewrites functions. */
export class Page {
  constructor(
    readonly driver: WebDriver,
    readonly site: Site,
    readonly setting: Setting,
    private readonly browser: Browser,
  ) {}

  /** Runs the body of an async function in the page, where `given` is the second argument. */
  run<Result>(body: string, given?: unknown): Promise<Result> {
    const code = `return (async (given, { store, engine, canvas } = self.flockwright ?? {}) => { ${body} })(arguments[0])`;
    return this.driver.executeScript<Result>(code, given ?? null);
  }

  /** Waits until `find` gives something, and throws if it never does. */
  async until<Found>(
    what: string,
    find: () => Promise<Found | undefined | null | false>,
    patience = PATIENCE_MILLISECONDS,
  ): Promise<Found> {
    return (await this.driver.wait(find, patience, `Waited in vain for ${what}.`, 150)) as Found;
  }

  /** Opens an address and pauses the flock, so that software drawing leaves the processor to the job. */
  async open(address: string): Promise<void> {
    await this.leave();
    await this.driver.get(address);
    await this.ready();
  }

  async reload(): Promise<void> {
    await this.throwErrors();
    // Firefox's driver reloads as Shift does, past the service worker.
    await this.driver.executeScript('self.isBeforeReload = true; setTimeout(() => location.reload())');
    await this.until('the reload', () =>
      this.driver.executeScript<boolean>('return !self.isBeforeReload').catch(() => false),
    );
    await this.ready();
  }

  /** Throws if the page or one of its workers had an error. */
  async leave(): Promise<void> {
    await this.throwErrors().finally(() => this.driver.get('about:blank'));
  }

  document(): Promise<GraphDocument> {
    return this.run('return store.document.value');
  }

  status(): Promise<EngineStatus> {
    return this.run('return engine.status.value');
  }

  /** Waits until the page shows the text, and returns it. */
  shows(text: RegExp): Promise<string> {
    return this.until(`the text ${text}`, async () => text.exec(await this.run('return document.body.innerText'))?.[0]);
  }

  control(selector: string, name: string): Promise<WebElement> {
    return this.until(`“${name}”`, () => this.driver.executeScript<WebElement | null>(FIND_CONTROL, selector, name));
  }

  /** Clicks buttons, menu items or labels in turn. */
  async press(...names: string[]): Promise<void> {
    for (const name of names) {
      const origin = await this.control('button, [role=menuitem], label, summary, strong', name);
      await this.driver.actions().move({ origin, duration: 0 }).click().perform();
    }
  }

  /** Types over what a box holds, and presses Enter. */
  async enter(name: string, text: string): Promise<void> {
    const origin = await this.control('input:not([type=range]), textarea', name);
    await this.driver.actions().move({ origin, duration: 0 }).click().perform();
    await this.shortcut('a');
    await this.type(text, Key.ENTER);
  }

  async choose(name: string, value: string): Promise<void> {
    await (await this.control('select', name)).findElement(By.css(`option[value="${value}"]`)).click();
  }

  type(...keys: string[]): Promise<void> {
    const actions = this.driver.actions();
    return actions.sendKeys(...keys).perform();
  }

  shortcut(key: string): Promise<void> {
    return this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  }

  /** A node on the canvas, or a part of it such as `in:steering`. */
  async locate(id: string, part?: string): Promise<Point> {
    await this.run('await new Promise(requestAnimationFrame)');
    const { x, y } = await this.run<Point>('return canvas.locate(given.id, given.part)', { id, part });
    return { x: Math.round(x), y: Math.round(y) };
  }

  clickAt(point: Point): Promise<void> {
    const actions = this.driver.actions().move({ ...point, duration: 0 });
    return actions.click().perform();
  }

  drag(from: Point, to: Point): Promise<void> {
    const middle = { x: (from.x + to.x) >> 1, y: (from.y + to.y) >> 1 };
    const actions = this.driver.actions().move(from).press();
    return actions.move(middle).move(to).release().perform();
  }

  /** Writes a file for the browser to open, and returns its path. */
  write(name: string, content: string | Uint8Array): string {
    const path = join(this.setting.home, name);
    writeFileSync(path, content);
    return path;
  }

  /** Presses what opens the chooser of files, and chooses one. */
  async giveFile(path: string, ...names: string[]): Promise<void> {
    await this.run('watched.chooser = undefined');
    await this.press(...names);
    const input = await this.until('a file input that is in the page', () =>
      this.run<WebElement | null>('return watched.chooser?.isConnected && watched.chooser'),
    );
    await input.sendKeys(path);
  }

  /** Presses a button, and returns the file of that name that it downloads. */
  async download(button: string, name: string): Promise<Buffer> {
    if (!this.browser.savesUnasked) return this.holdDownload(button, name);
    const path = join(this.setting.home, name);
    rmSync(path, { force: true });
    await this.press(button);
    await this.until(`the download ${name}`, async () => existsSync(path) && statSync(path).size > 0);
    return readFileSync(path);
  }

  /** Takes the file at the moment when the page hands it to the browser. */
  private async holdDownload(button: string, name: string): Promise<Buffer> {
    await this.run(`watched.saved = {};
      HTMLAnchorElement.prototype.click = function () { watched.saved[this.download] = watched.blobs.get(this.href); };`);
    await this.press(button);
    const read = `const reader = new FileReader();
      if (!watched.saved[given]) return;
      reader.readAsDataURL(watched.saved[given]);
      return new Promise((done) => (reader.onloadend = () => done(reader.result)));`;
    const data = await this.until(`the download ${name}`, () => this.run<string | null>(read, name));
    return Buffer.from(data.slice(data.lastIndexOf(',') + 1), 'base64');
  }

  private async ready(): Promise<void> {
    await this.until('the app', () => this.run<boolean>('engine?.pause(); return Boolean(engine)'));
    await this.until('the viewport', () => this.run<boolean>('return !engine.isStarting.value'));
  }

  private async throwErrors(): Promise<void> {
    const errors = await this.run<string[]>('return self.watched?.errors.splice(0) ?? []');
    if (errors.length > 0) throw new Error(`The page had an error: ${errors[0]}`);
  }
}
