// Sorted by this key, rows that seek come first and those that offer last, each with its lowest ticket outermost.
// So the partner of the nth from one end is the nth from the other, if that is of the other side.
uniform sampler2DArray tickets;
uniform int column;
uniform int count;
uniform int shift;

const int NO_TICKET = 1 << 25;

int keyAt(int slot) {
  int ticket = int(texelFetch(tickets, ivec3(texelOf(min(slot, count - 1), shift), column >> 2), 0)[column & 3]);
  return ticket < 0 ? -ticket : ticket > 0 ? 2 * NO_TICKET - ticket : NO_TICKET;
}
