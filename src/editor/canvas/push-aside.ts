import { boundsOf, centreOf, grown, overlap, type Rectangle } from './geometry';

/** Boxes that come closer than this are parted, and by this much. */
const NEAREST = 4;
const GAP = 16;

type Way = 'left' | 'right' | 'up' | 'down';

function slid(box: Rectangle, past: Rectangle, way: Way): Rectangle {
  if (way === 'left') return { ...box, x: past.x - GAP - box.width };
  if (way === 'right') return { ...box, x: past.x + past.width + GAP };
  return { ...box, y: way === 'up' ? past.y - GAP - box.height : past.y + past.height + GAP };
}

/** The shorter way out. Up and down count for less, since they keep the graph's columns. */
function wayOut(box: Rectangle, from: Rectangle): Way {
  const [x, y] = centreOf(box);
  const across = x < centreOf(from)[0] ? 'left' : 'right';
  const upright = box.y < from.y && y < centreOf(from)[1] ? 'up' : 'down';
  const isSideways = 2 * Math.abs(slid(box, from, across).x - box.x) < Math.abs(slid(box, from, upright).y - box.y);
  return isSideways ? across : upright;
}

/** Where the boxes go that must move to give some of them room. What is in nobody's way stays put. */
export function pushAside<Key>(boxes: ReadonlyMap<Key, Rectangle>, pushers: ReadonlySet<Key>): Map<Key, Rectangle> {
  const moved = new Map<Key, Rectangle>();
  const bounds = boundsOf([...pushers].map((key) => boxes.get(key)!));
  if (!bounds) return moved;
  const away = ([key, { x, y, width, height }]: [Key, Rectangle]): number => {
    const across = Math.max(0, bounds.x - x - width, x - bounds.x - bounds.width);
    const down = Math.max(0, bounds.y - y - height, y - bounds.y - bounds.height);
    return pushers.has(key) ? -1 : Math.hypot(across, down);
  };
  const settled: Rectangle[] = [];
  const pushing: { box: Rectangle; way?: Way }[] = [];
  for (const [key, home] of [...boxes].sort((a, b) => away(a) - away(b))) {
    const reach = grown(home, NEAREST);
    const pusher = pushing.find(({ box }) => overlap(reach, box));
    const way = pusher && (pusher.way ?? wayOut(home, pusher.box));
    const box = way ? slidClear(home, settled, way) : home;
    settled.push(box);
    if (way) moved.set(key, box);
    if (way || pushers.has(key)) pushing.push({ box, way });
  }
  return moved;
}

function slidClear(home: Rectangle, others: readonly Rectangle[], way: Way): Rectangle {
  for (let box = home; ;) {
    const reach = grown(box, NEAREST);
    const other = others.findLast((each) => overlap(reach, each));
    if (!other) return box;
    box = slid(box, other, way);
  }
}
