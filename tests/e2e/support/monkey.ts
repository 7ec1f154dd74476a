import { WIRE_TYPE_NAMES, canConnect } from '../../../src/sdk/ports';
import { canvasOf } from './canvas';

const TYPES = Object.keys(WIRE_TYPE_NAMES);
const FITS = Object.fromEntries(TYPES.map((from) => [from, TYPES.filter((to) => canConnect(from, to))]));
const MOST_NODES = 24;

/** Runs in the page. It edits the open graph at random, mostly in ways that reach the simulation. */
function installEdits({ seed, fits }) {
  const { store, engine } = window.flockwright;
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const anyOf = (list) => list[Math.floor(random() * list.length)];
  const nodes = () => Object.entries(store.open.value.graph.nodes);
  const inputs = () =>
    nodes().flatMap(([id, node]) =>
      Object.entries(store.definitionOf(node)?.inputs ?? {}).map(([name, spec]) => ({ id, node, name, spec })),
    );
  const set = ({ id, name }, entry) =>
    store.editGraph((graph) => {
      const node = graph.nodes[id];
      return { ...graph, nodes: { ...graph.nodes, [id]: { ...node, inputs: { ...node.inputs, [name]: entry } } } };
    });
  const wireFrom = ([id, node]) => {
    const [output, type] = anyOf(Object.entries(store.definitionOf(node)?.outputs ?? {})) ?? [];
    const to = anyOf(inputs().filter((input) => input.id !== id && fits[type]?.includes(input.spec.type)));
    const others = to?.spec.many ? [to.node.inputs?.[to.name]?.from ?? []].flat() : [];
    if (to) set(to, { from: others.length > 0 ? [...others, `${id}.${output}`] : `${id}.${output}` });
  };
  const select = () => (store.selection.value = new Set([anyOf(nodes())?.[0]].filter((id) => id && id !== 'birds')));
  const edits = {
    add() {
      const before = new Set(nodes().map(([id]) => id));
      window.flockwright.canvas.addNode(anyOf([...store.library.keys()]));
      const added = nodes().find(([id]) => !before.has(id));
      if (added) wireFrom(added);
    },
    rewire: () => nodes().length > 0 && wireFrom(anyOf(nodes())),
    tune() {
      const input = anyOf(inputs().filter(({ spec }) => spec.type === 'float' && spec.range));
      if (!input) return;
      const [low, high] = input.spec.range;
      const value = low + (Math.min(high, input.spec.integer ? Math.max(low, 200) : high) - low) * random();
      set(input, input.spec.integer ? Math.round(value) : value);
    },
    choose() {
      const input = anyOf(inputs().filter(({ spec }) => spec.options));
      if (input) set(input, anyOf(input.spec.options));
    },
    select,
  };
  window.monkey = {
    random,
    size: () => nodes().length,
    isBroken: () => store.analysis.value.problems.some(({ severity }) => severity === 'error'),
    /** Resolves once the worker has taken the edit and a step. */
    async edit(name) {
      edits[name]?.();
      engine.step();
      await engine.agents(0).catch(() => {});
    },
  };
}

const KEYS = ['Delete', 'Delete', 'm', 'Control+d', 'Control+g', 'Control+z', 'Control+Shift+z', 'l', 'Enter'];
const EDITS = ['add', 'add', 'add', 'add', 'rewire', 'tune', 'tune', 'tune', 'choose'];

/** Returns a function that makes one seeded random edit. An edit that breaks the graph is usually undone. */
export async function monkeyIn(page, seed) {
  await page.evaluate(installEdits, { seed, fits: FITS });
  const edit = (name) => page.evaluate((chosen) => window.monkey.edit(chosen), name);
  const press = async (key) => {
    await canvasOf(page).press(key);
    await edit();
  };
  return async () => {
    const [luck, size, isBroken] = await page.evaluate(() => [monkey.random(), monkey.size(), monkey.isBroken()]);
    if (isBroken && luck < 0.8) return press('Control+z');
    const choice =
      size > MOST_NODES ? 'Delete' : [...KEYS, ...EDITS][Math.floor(luck * 1e6) % (KEYS.length + EDITS.length)];
    if (EDITS.includes(choice)) return edit(choice);
    await page.evaluate((isLeaving) => isLeaving && window.flockwright.store.reveal([]), luck < 0.5);
    await edit('select');
    return press(choice);
  };
}
