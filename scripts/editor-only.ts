// Leaves out of the runtime what nodes say only to the editor.
import type { ESTree, Plugin } from 'vite';
import { Visitor } from 'vite';

const NODE_FILE = /\/nodes\/(?!.*node_modules).*\.ts$/;
const DEFINES = new Set(['defineNode', 'defineGroup']);
const OF_A_NODE = new Set(['help', 'formula', 'keywords', 'presets', 'sizes', 'charts', 'furnishes']);

const keyOf = (property: ESTree.ObjectPropertyKind): string =>
  property.type === 'Property' && property.key.type === 'Identifier' ? property.key.name : '';

/** By the kind of input, which argument is its slider's range. */
const RANGE_ARGUMENTS: Readonly<Record<string, number>> = { amount: 2, count: 1 };

/** Where a call such as `input.amount(…)` gives a slider's range, as an argument or as an option. */
function rangesIn({
  callee,
  arguments: given,
}: ESTree.CallExpression): (ESTree.Argument | ESTree.ObjectPropertyKind)[] {
  if (callee.type !== 'MemberExpression' || callee.object.type !== 'Identifier' || callee.object.name !== 'input')
    return [];
  const position = callee.property.type === 'Identifier' ? RANGE_ARGUMENTS[callee.property.name] : undefined;
  return given.flatMap((each, at): (ESTree.Argument | ESTree.ObjectPropertyKind)[] => {
    if (each.type === 'ObjectExpression') return each.properties.filter((option) => keyOf(option) === 'range');
    return at === position && each.type === 'ArrayExpression' ? [each] : [];
  });
}

export const withoutEditorText: Plugin = {
  name: 'without editor text',
  enforce: 'post',
  transform: {
    filter: { id: NODE_FILE },
    handler(code, id) {
      const unwanted = new Set<ESTree.Argument | ESTree.ObjectPropertyKind>();
      // A formula's errors suggest a function by its node's keywords.
      const keeps = (key: string): boolean => key === 'keywords' && /\/nodes\/(maths|logic)\//.test(id);
      new Visitor({
        CallExpression(call) {
          for (const each of rangesIn(call)) unwanted.add(each);
          const { callee } = call;
          const [first] = call.arguments;
          if (callee.type !== 'Identifier' || !DEFINES.has(callee.name) || first?.type !== 'ObjectExpression') return;
          for (const each of first.properties)
            if (OF_A_NODE.has(keyOf(each)) && !keeps(keyOf(each))) unwanted.add(each);
        },
        ObjectExpression({ properties }) {
          for (const each of properties) if (keyOf(each) === 'help') unwanted.add(each);
        },
      }).visit(this.parse(code));
      let kept = '';
      let from = 0;
      for (const { type, start, end } of [...unwanted].sort((a, b) => a.start - b.start)) {
        if (start < from) continue;
        kept += code.slice(from, start);
        // An argument keeps its place.
        const isArgument = type === 'ArrayExpression';
        if (isArgument) kept += 'undefined';
        from = isArgument ? end : end + /^(\s*,)?/.exec(code.slice(end))![0].length;
      }
      return { code: kept + code.slice(from), map: null };
    },
  },
};
