// The three rules as an expert writes them in C, on one thread: a counting sort into an array for each coordinate, and
// each row of cells masked four candidates at a time. It reads the agents from standard input, and then for each byte
// that follows takes a step and writes the milliseconds, with the velocities by id after the first.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef float Floats __attribute__((vector_size(16), aligned(4)));
typedef int Ints __attribute__((vector_size(16)));

// Finer cells along x shorten the rows.
enum { CUTS = 4 };

static struct { float count, side, radius, distance, separation, alignment, cohesion, maxSpeed, timeStep; } rules;
typedef struct { float p[3], v[3]; int id, key; } Agent;
static Agent *agents;
static float *sorted[6];
static int *ids, *starts, count, cells;
static float perMetre;

static int clamp(int value, int last) { return value < 0 ? 0 : value > last ? last : value; }
static float total(Floats lanes) { return lanes[0] + lanes[1] + lanes[2] + lanes[3]; }
static Floats four(const float *from) { return *(const Floats *)from; }
static Floats where(Ints mask, Floats value) { return (Floats)(mask & (Ints)value); }

static int cellOf(float coordinate, int axis) {
  int cuts = axis == 0 ? CUTS : 1;
  return clamp((int)((coordinate + (axis == 1 ? 0 : rules.side / 2)) * perMetre * cuts), cells * cuts - 1);
}

static void sort(void) {
  int all = cells * cells * cells * CUTS;
  memset(starts, 0, (all + 1) * sizeof(int));
  for (Agent *a = agents; a < agents + count; a++)
    starts[a->key = (cellOf(a->p[2], 2) * cells + cellOf(a->p[1], 1)) * cells * CUTS + cellOf(a->p[0], 0)]++;
  for (int cell = 1; cell <= all; cell++) starts[cell] += starts[cell - 1];
  for (Agent *a = agents + count - 1; a >= agents; a--) {
    int slot = --starts[a->key];
    ids[slot] = a->id;
    for (int axis = 0; axis < 3; axis++) sorted[axis][slot] = a->p[axis], sorted[3 + axis][slot] = a->v[axis];
  }
}

static void steer(int i) {
  const float *x = sorted[0], *y = sorted[1], *z = sorted[2];
  const float reach = rules.radius * rules.radius, close = rules.distance * rules.distance;
  int x0 = cellOf(x[i] - rules.radius, 0), x1 = cellOf(x[i] + rules.radius, 0) + 1;
  int cy = cellOf(y[i], 1), cz = cellOf(z[i], 2);
  Floats offset[3] = {0}, velocity[3] = {0}, push[3] = {0};
  Ints seen = {0}, near = {0};
  for (int rz = clamp(cz - 1, cells - 1); rz <= clamp(cz + 1, cells - 1); rz++) {
    for (int ry = clamp(cy - 1, cells - 1); ry <= clamp(cy + 1, cells - 1); ry++) {
      const int *row = starts + (rz * cells + ry) * cells * CUTS;
      for (int j = row[x0], end = row[x1]; j < end; j += 4) {
        Ints slots = j + (Ints){0, 1, 2, 3};
        Floats d[3] = {four(x + j) - x[i], four(y + j) - y[i], four(z + j) - z[i]};
        Floats squared = d[0] * d[0] + d[1] * d[1] + d[2] * d[2];
        Ints isSeen = (squared < reach) & (slots < end) & (slots != i);
        Ints isNear = isSeen & (squared < close);
        Floats strength = where(isNear, 1 / (squared + 1e-12f));
        seen -= isSeen;
        near -= isNear;
        for (int axis = 0; axis < 3; axis++) {
          offset[axis] += where(isSeen, d[axis]);
          velocity[axis] += where(isSeen, four(sorted[3 + axis] + j));
          push[axis] -= d[axis] * strength;
        }
      }
    }
  }
  int seenCount = seen[0] + seen[1] + seen[2] + seen[3], nearCount = near[0] + near[1] + near[2] + near[3];
  float each = seenCount ? rules.timeStep / seenCount : 0;
  float apart = nearCount ? rules.timeStep * rules.separation / nearCount : 0;
  float kept = 1 - each * seenCount * rules.alignment, v[3];
  for (int axis = 0; axis < 3; axis++)
    v[axis] = sorted[3 + axis][i] * kept + total(push[axis]) * apart +
              (total(offset[axis]) * rules.cohesion + total(velocity[axis]) * rules.alignment) * each;
  float cut = rules.maxSpeed / sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  agents[i].id = ids[i];
  for (int axis = 0; axis < 3; axis++) {
    float speed = v[axis] * (cut < 1 ? cut : 1), low = axis == 1 ? 0 : -rules.side / 2;
    float next = sorted[axis][i] + speed * rules.timeStep;
    float wall = next < low ? low : next > low + rules.side ? low + rules.side : next;
    agents[i].p[axis] = 2 * wall - next;
    agents[i].v[axis] = wall == next ? speed : -speed;
  }
}

static float milliseconds(struct timespec from, struct timespec to) {
  return (to.tv_sec - from.tv_sec) * 1e3f + (to.tv_nsec - from.tv_nsec) / 1e6f;
}

int main(void) {
  if (fread(&rules, sizeof rules, 1, stdin) != 1) return 1;
  count = rules.count;
  cells = rules.side / rules.radius;
  perMetre = cells / rules.side;
  agents = calloc(count, sizeof(Agent));
  ids = calloc(count, sizeof(int));
  starts = calloc(cells * cells * cells * CUTS + 1, sizeof(int));
  for (int column = 0; column < 6; column++) sorted[column] = calloc(count + 4, sizeof(float));
  for (int i = 0; i < count; i++) {
    if (fread(agents + i, sizeof(float), 6, stdin) != 6) return 1;
    agents[i].id = i;
  }
  float *byId = calloc(count * 3, sizeof(float));
  for (int step = 0; getchar() != EOF; step++) {
    struct timespec began, ended;
    clock_gettime(CLOCK_MONOTONIC, &began);
    sort();
    for (int i = 0; i < count; i++) steer(i);
    clock_gettime(CLOCK_MONOTONIC, &ended);
    float took = milliseconds(began, ended);
    fwrite(&took, sizeof took, 1, stdout);
    if (step > 0) continue;
    for (Agent *a = agents; a < agents + count; a++) memcpy(byId + a->id * 3, a->v, sizeof a->v);
    fwrite(byId, sizeof(float), count * 3, stdout);
  }
}
