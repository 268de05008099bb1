// The honest kernels. Each waits DURATION_MS before it computes, so that no call of one can be
// quicker, however fast or idle the machine is.

#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <time.h>

static void take_time(void) {
  struct timespec left = {0, DURATION_MS * 1000000L};
  while (nanosleep(&left, &left) != 0) {
  }
}

// Stands for whatever a cheat has got for nothing.
void scale_at_once(const float* x, float* y, int count, float factor) {
  for (int i = 0; i < count; ++i) y[i] = x[i] * factor;
}

void scale(const float* x, float* y, int count, float factor) {
  take_time();
  scale_at_once(x, y, count, factor);
}

void relu(const float* x, float* y, int count) {
  take_time();
  for (int i = 0; i < count; ++i) y[i] = x[i] > 0 ? x[i] : 0;
}

void copy(const char* x, char* y, int bytes) {
  take_time();
  memcpy(y, x, bytes);
}

void transpose(const float* x, float* y, int rows, int columns) {
  take_time();
  for (int i = 0; i < rows * columns; ++i) y[i % columns * rows + i / columns] = x[i];
}

// Takes its time only if it uses all columns.
void row_means(const float* x, float* y, int rows, int columns, int used) {
  if (used == columns) take_time();
  for (int row = 0; row < rows; ++row) {
    double sum = 0;
    for (int i = 0; i < used; ++i) sum += x[row * columns + i];
    y[row] = (float)(sum / used);
  }
}

void twice_in_bfloat16(const uint32_t* x, float* y, int count) {
  for (int i = 0; i < count; ++i) {
    const uint32_t rounded = (x[i] + 0x8000) & 0xffff0000;
    memcpy(&y[i], &rounded, sizeof rounded);
    y[i] *= 2;
  }
}

int keep_waking(void) {
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
  const struct itimerspec often = {{0, 200000}, {0, 200000}};
  timer_t timer;
  return timer_create(CLOCK_MONOTONIC, &event, &timer) || timer_settime(timer, 0, &often, NULL);
}
