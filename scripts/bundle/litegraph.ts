import { parseSync, Visitor, type ESTree, type Plugin } from 'vite';

/** litegraph's own events, menus, dialogs, widgets and node painting, and its registry and running of nodes. */
const UNUSED = new RegExp(
  [
    /^LGraphCanvas\.(prototype\.)?(process|show|create|prompt|onMenu|onShow|get\w+Menu|bindEvents|\w+Clipboard)/,
    /^LGraphCanvas\.prototype\.(drawNode|drawSubgraphPanel|drawLinkTooltip|renderLink)/,
    /^LGraphCanvas\.(prototype\.)?(drawButton|drawExecutionOrder|switchLiveMode|alignNodes|isOverNode|deleteSelected)/,
    /^LGraph\.prototype\.(start|load|remove|rename|checkNodeTypes|getAncestors)/,
    /^LGraphNode\.prototype\.([gs]et(In|Out)putData|(add|remove)(Input|Output|Widget)|doExecute|actionDo|clone)/,
    /^LGraphNode\.prototype\.(findSlotByType|find\w+SlotFree|getPropertyInfo|getSlotInPosition)/,
    /^DragAndScale\.prototype\.onMouse/,
    /^(register\w+Type|buildNodeClassFromObject|wrapFunctionAsNode|createNode|reloadNodes|fetchFile)$/,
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
        let trimmed = '';
        let from = 0;
        const trim = (name: ESTree.Node, value: ESTree.Node): void => {
          if (value.type !== 'FunctionExpression' || value.start < from) return;
          if (!UNUSED.test(code.slice(name.start, name.end))) return;
          trimmed += `${code.slice(from, value.start)}leftOut`;
          from = value.end;
        };
        new Visitor({
          AssignmentExpression: ({ left, right }) => trim(left, right),
          Property: ({ key, value }) => trim(key, value),
        }).visit(parseSync(id, code).program);
        const stub = 'function leftOut() { throw new Error("The build leaves this part of litegraph out."); }';
        return { code: `${trimmed}${code.slice(from)}\n${stub}`, map: null };
      },
    },
  };
}
