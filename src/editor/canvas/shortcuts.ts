export const IS_MAC = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? '');

export function withCommandKey(text: string): string {
  return IS_MAC ? text.replace('Ctrl', 'Cmd') : text;
}

/** By section. Ctrl stands for the command key. */
export const SHORTCUTS: Readonly<Record<string, readonly (readonly [keys: string, action: string])[]>> = {
  'Add and wire': [
    ['Space', 'Search for a node (or double-click the canvas)'],
    ['C', 'Connect the selected node to another'],
    ['X', 'Cut one of the selected node’s wires'],
    ['Double-click a wire', 'Add a reroute point'],
    ['N', 'Add a sticky note'],
    ['Shift+F', 'Put a frame round the selection'],
  ],
  Select: [
    ['Drag', 'Box select (Shift adds)'],
    ['Arrows', 'Select the next node that way (Shift adds)'],
    ['Ctrl+A', 'Select all'],
    ['Esc', 'Cancel, deselect, or leave a group'],
  ],
  Edit: [
    ['Ctrl+Z', 'Undo'],
    ['Ctrl+Shift+Z', 'Redo (or Ctrl+Y)'],
    ['Ctrl+X', 'Cut'],
    ['Ctrl+C', 'Copy'],
    ['Ctrl+V', 'Paste'],
    ['Ctrl+D', 'Duplicate'],
    ['Delete', 'Delete'],
    ['M', 'Mute or unmute'],
    ['F2', 'Rename'],
    ['V', 'Edit one of the selected node’s values'],
    ['S', 'Make a slider of one of its values'],
    ['Ctrl+Arrows', 'Move the selection'],
    ['Shift+F10', 'Open the menu (or right-click, or hold a finger down)'],
  ],
  Groups: [
    ['Ctrl+G', 'Collapse the selection into a group'],
    ['Ctrl+Shift+G', 'Ungroup'],
    ['E', 'Expose one of the selected node’s values on the group'],
    ['Enter', 'Enter a group or a built-in rule (or double-click it)'],
  ],
  Formulas: [
    ['Q', 'Collapse the selected maths nodes into a formula'],
    ['Shift+Q', 'Expand the selected formula into nodes'],
    ['R', 'Read the selected rule or group as a formula'],
    ['Tab', 'Complete a name while typing one'],
  ],
  View: [
    ['A', 'Show the whole graph'],
    ['1 to 9', 'Show one species, or the land'],
    ['F', 'Show the selection'],
    ['H', 'Fold or unfold the selection'],
    ['L', 'Tidy the layout'],
    ['Right-drag', 'Pan (or middle-drag, Alt+drag, or two fingers)'],
    ['Wheel', 'Zoom (or pinch, or + and −)'],
    ['F1', 'Help for the selected node'],
    ['?', 'These keys'],
  ],
  'Drawing in the viewport': [
    ['Enter', 'Finish the drawing (or double-click)'],
    ['Backspace', 'Take its last point back'],
    ['Esc', 'Cancel the drawing or the drag'],
    ['Delete', 'Remove the point that was clicked (or double-click it), or else the selected feature'],
  ],
  Viewport: [
    ['Drag', 'Turn the camera, or move a dot (Shift lifts it)'],
    ['Right-drag', 'Slide the camera (or two fingers)'],
    ['Wheel', 'Zoom (or pinch)'],
  ],
  Touch: [
    ['Two fingers', 'Move the graph, or pinch to zoom'],
    ['Double-tap', 'Search for a node, or enter a group'],
    ['Hold', 'Open the menu of a node, a value or a wire'],
  ],
  Panels: [
    ['Shift+P', 'Fold or show the palette, or the lesson'],
    ['Shift+B', 'Fold or show the blackboard'],
    ['Shift+I', 'Fold or show the inspector'],
    ['Shift+J', 'Fold or show the panel under the graph'],
  ],
  File: [
    ['Ctrl+O', 'Open a file (or drop one on the page)'],
    ['Ctrl+S', 'Save as a file'],
  ],
};
