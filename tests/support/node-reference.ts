import { categoryTitle, compareCategories } from '../../src/editor/appearance';
import { isGroup, WIRE_TYPE_NAMES } from '../../src/sdk';

const FIELD_NAMES = {
  text: 'text',
  colour: 'a colour',
  points: 'a list of `[x, y, z]`',
  outline: 'a list of `[x, z]`',
  curve: 'a list of `[x, y]` in ascending x',
  keys: 'a list of `[time, value]` or `[time, value, easing]` in order of time',
  table: 'rows of numbers',
  file: 'a file that travels inside the graph',
};

const INTRODUCTION = `# Nodes

Every built-in node, with the names that a graph file uses. A wire that names only a node comes from its first output.
A node marked as a group is a graph of other nodes, which you can open in the editor.

This page is generated from the definitions in \`nodes/\`. To renew it, run \`npx vitest run node-reference -u\`.`;

const code = (value) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;

function describeInput([name, spec]) {
  const facts = [
    spec.options
      ? `one of ${spec.options.map(code).join(', ')}`
      : (FIELD_NAMES[spec.type] ?? WIRE_TYPE_NAMES[spec.type]),
    spec.unit && `in ${spec.unit}`,
    spec.many && 'many wires',
    spec.default !== undefined && spec.type !== 'file' && `default ${code(spec.default)}`,
  ];
  return `- ${code(name)}: ${facts.filter(Boolean).join(', ')}. ${spec.help ?? ''}`.trimEnd();
}

function describeNode(definition) {
  const { type, title, help, formula, inputs, outputs, presets } = definition;
  const given = Object.entries(outputs).map(([name, kind]) => `${code(name)} (${WIRE_TYPE_NAMES[kind]})`);
  return [
    `### ${title}`,
    `${code(type)}${isGroup(definition) ? ', a group' : ''}. ${help}`,
    formula && `\`\`\`text\n${formula.split(';  ').join('\n')}\n\`\`\``,
    Object.entries(inputs).map(describeInput).join('\n'),
    given.length > 0 && `Gives ${given.join(', ')}.`,
    presets && `Presets: ${Object.keys(presets).join(', ')}.`,
  ];
}

/** The text of docs/nodes.md. */
export function nodeReference(library) {
  const all = [...library.values()].sort((a, b) => a.title.localeCompare(b.title, 'en'));
  const categories = [...new Set(all.map(({ category }) => category))].sort(compareCategories);
  const within = (name) => all.filter(({ category }) => category === name);
  const link = ({ title }) => `[${title}](#${title.toLowerCase().replaceAll("'", '').replaceAll(' ', '-')})`;
  const contents = categories.map((name) => `- **${categoryTitle(name)}:** ${within(name).map(link).join(', ')}`);
  const sections = categories.flatMap((name) => [
    `## ${categoryTitle(name)} nodes`,
    ...within(name).flatMap(describeNode),
  ]);
  return `${[INTRODUCTION, contents.join('\n'), ...sections].filter(Boolean).join('\n\n')}\n`;
}
