// Leaves out of the runtime what nodes say only to the editor.
import type { ESTree, Plugin } from 'vite';
import { Visitor } from 'vite';

const NODE_FILE = /\/nodes\/(?!.*node_modules).*\.ts$/;
const DEFINES = new Set(['defineNode', 'defineGroup']);
const OF_A_NODE = new Set(['help', 'formula', 'keywords', 'presets', 'sizes', 'charts']);

const keyOf = (property: ESTree.ObjectPropertyKind): string =>
  property.type === 'Property' && property.key.type === 'Identifier' ? property.key.name : '';

export const withoutEditorText: Plugin = {
  name: 'without editor text',
  enforce: 'post',
  transform: {
    filter: { id: NODE_FILE },
    handler(code, id) {
      const unwanted = new Set<ESTree.ObjectPropertyKind>();
      // A formula's errors suggest a function by its node's keywords.
      const keeps = (key: string): boolean => key === 'keywords' && /\/nodes\/(maths|logic)\//.test(id);
      new Visitor({
        CallExpression({ callee, arguments: [first] }) {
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
      for (const { start, end } of [...unwanted].sort((a, b) => a.start - b.start)) {
        if (start < from) continue;
        kept += code.slice(from, start);
        from = end + /^(\s*,)?/.exec(code.slice(end))![0].length;
      }
      return { code: kept + code.slice(from), map: null };
    },
  },
};
