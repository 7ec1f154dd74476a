// The editor has its own events, menus and dialogs, so litegraph's are left out of the build.
import type { ESTree, Plugin } from 'vite';
import { Visitor } from 'vite';

const UNUSED = /^LGraphCanvas\.(prototype\.)?(show|onMenu|onShow|process|prompt|createDialog|createPanel)/;

export const bareLitegraph: Plugin = {
  name: 'bare litegraph',
  apply: 'build',
  transform: {
    filter: { id: /litegraph\.core\.js$/ },
    handler(code) {
      const bodies: ESTree.Span[] = [];
      new Visitor({
        AssignmentExpression({ left, right }) {
          if (right.type === 'FunctionExpression' && UNUSED.test(code.slice(left.start, left.end)))
            bodies.push(right.body!);
        },
      }).visit(this.parse(code));
      const kept = bodies.reduceRight((text, { start, end }) => `${text.slice(0, start)}{}${text.slice(end)}`, code);
      return { code: kept, map: null };
    },
  },
};
