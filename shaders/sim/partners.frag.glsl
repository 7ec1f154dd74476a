// Finds each row's key among the sorted ones, and from there its partner's row.
uniform isampler2D keys;
uniform isampler2D slots;
out float partner;

void main() {
  int key = keyAt(slotAt(gl_FragCoord.xy, shift));
  int low = 0;
  int high = count - 1;
  while (low < high) {
    int middle = (low + high) >> 1;
    bool isBefore = itemAt(keys, middle) < key;
    low = isBefore ? middle + 1 : low;
    high = isBefore ? high : middle;
  }
  int opposite = count - 1 - low;
  bool isMatched = sign(key - NO_TICKET) * sign(itemAt(keys, opposite) - NO_TICKET) < 0;
  partner = isMatched ? float(itemAt(slots, opposite)) : key == NO_TICKET ? UNASKED : UNMATCHED;
}
