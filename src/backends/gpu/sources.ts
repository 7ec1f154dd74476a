import cells from '../../../shaders/sim/cells.glsl?raw';
import copy from '../../../shaders/sim/copy.frag.glsl?raw';
import cover from '../../../shaders/sim/cover.vert.glsl?raw';
import depositBlocks from '../../../shaders/sim/deposit-blocks.frag.glsl?raw';
import depositKeys from '../../../shaders/sim/deposit-keys.frag.glsl?raw';
import depositSums from '../../../shaders/sim/deposit-sums.frag.glsl?raw';
import exact from '../../../shaders/sim/exact.glsl?raw';
import faults from '../../../shaders/sim/faults.frag.glsl?raw';
import grid from '../../../shaders/sim/grid.glsl?raw';
import instances from '../../../shaders/sim/instances.vert.glsl?raw';
import keys from '../../../shaders/sim/keys.frag.glsl?raw';
import merge from '../../../shaders/sim/merge.frag.glsl?raw';
import packed from '../../../shaders/sim/packed.glsl?raw';
import partners from '../../../shaders/sim/partners.frag.glsl?raw';
import pick from '../../../shaders/sim/pick.glsl?raw';
import reorder from '../../../shaders/sim/reorder.frag.glsl?raw';
import search from '../../../shaders/sim/search.glsl?raw';
import slots from '../../../shaders/sim/slots.glsl?raw';
import starts from '../../../shaders/sim/starts.frag.glsl?raw';
import tally from '../../../shaders/sim/tally.frag.glsl?raw';
import ticketKeys from '../../../shaders/sim/ticket-keys.frag.glsl?raw';
import tickets from '../../../shaders/sim/tickets.glsl?raw';
import { TINY } from '../../ir/derived';
import { CELL_LIMIT, REACH_MARGIN } from '../../ir/grid';
import { EMPTY_TOTAL } from '../../ir/kernel';
import { NO_PARTNER } from '../../ir/plan';

export const HEADER = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp sampler2DArray;
`;

const GRID = `const float CELL_LIMIT = ${CELL_LIMIT}.0;\n${grid}`;
const PAST_THE_END = 'const int PAST_THE_END = 0x7ffffffe;\n';

/** A wider buffer takes several draws, each of which repeats nearly all of the kernel. */
export const LAYERS_PER_DRAW = { least: 2, usual: 8 };

/** How many sorted deposits are added up ahead. */
export const DEPOSIT_BLOCK = 256;
const BLOCK = `const int BLOCK = ${DEPOSIT_BLOCK};\n`;

/** How many floats each round of a tally makes one of. */
export const FAN_IN = 32;
const TALLY = `const int FAN_IN = ${FAN_IN};\nconst float HUGE = ${EMPTY_TOTAL.min.toExponential()};\n`;
const PARTNERS = `const float UNASKED = ${NO_PARTNER.unasked}.0, UNMATCHED = ${NO_PARTNER.unmatched}.0;\n`;

/** A mark stands for two to the power of this many cells. */
export const MARK_BITS = 4;
const STARTS = `const int MARK_BITS = ${MARK_BITS};\n${slots}${pick}${packed}${starts}`;

export const CELLS = cells;
export const EXACT = `const float TINY = ${TINY.toExponential()};\n${exact}`;
export const PICK = pick;
export const SLOTS = slots;
export const SEARCH = `${GRID}\nconst float REACH_MARGIN = ${REACH_MARGIN.toExponential()};\n\n${search}`;

/** The shaders that hold no node's maths. */
export const SHADERS = {
  cover: HEADER + cover,
  keys: HEADER + PAST_THE_END + slots + GRID + keys,
  merge: HEADER + PAST_THE_END + slots + packed + merge,
  marks: HEADER + STARTS,
  starts: `${HEADER}#define BETWEEN_MARKS\n${STARTS}`,
  reorder: Array.from({ length: LAYERS_PER_DRAW.usual }, (_, last) => {
    const copies = Array.from({ length: last + 1 }, (__, layer) => `COPY(${layer})`).join(' ');
    return `${HEADER}#define LAYERS ${last + 1}\n#define COPY_LAYERS ${copies}\n${slots}${packed}${reorder}`;
  }),
  depositKeys: HEADER + PAST_THE_END + slots + depositKeys,
  depositBlocks: HEADER + BLOCK + slots + packed + depositBlocks,
  depositSums: HEADER + BLOCK + slots + packed + depositSums,
  tally: HEADER + TALLY + slots + tally,
  ticketKeys: HEADER + PAST_THE_END + slots + tickets + ticketKeys,
  partners: HEADER + PARTNERS + slots + packed + tickets + partners,
  copy: HEADER + copy,
  instances: HEADER + slots + instances,
  faults: HEADER + slots + faults,
  nothing: `${HEADER}void main() {}`,
};
