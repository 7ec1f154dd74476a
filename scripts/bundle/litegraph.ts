import { parseSync, Visitor, type Plugin } from 'vite';

/** litegraph's own events, menus, dialogs, widgets and node painting, and its running of graphs. */
const UNUSED = new RegExp(
  [
    /^LGraphCanvas\.(prototype\.)?(process|show|create|prompt|onMenu|onShow|get\w+Menu|bindEvents|\w+Clipboard)/,
    /^LGraphCanvas\.prototype\.(drawNode|drawSubgraphPanel|drawLinkTooltip|renderLink)/,
    /^(ContextMenu|CurveEditor)\./,
    /^LGraph(Node)?\.prototype\.(runStep|arrange|configure|serialize|trigger|connectBy)/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/**
 * Empties the methods that the canvas replaces with its own, which are over half of litegraph. It is one script, so the
 * bundler cannot tell. One that is called after all says so.
 */
export function trimLitegraph(): Plugin {
  return {
    name: 'flockwright:trim-litegraph',
    apply: 'build',
    transform: {
      filter: { id: /litegraph\.core\.js$/ },
      handler(code, id) {
        let [trimmed, from] = ['', 0];
        new Visitor({
          AssignmentExpression({ left, right }) {
            const name = code.slice(left.start, left.end);
            if (right.type !== 'FunctionExpression' || right.start < from || !UNUSED.test(name)) return;
            trimmed += `${code.slice(from, right.start)}leftOut`;
            from = right.end;
          },
        }).visit(parseSync(id, code).program);
        const stub = 'function leftOut() { throw new Error("The build leaves this part of litegraph out."); }';
        return { code: `${trimmed}${code.slice(from)}\n${stub}`, map: null };
      },
    },
  };
}
