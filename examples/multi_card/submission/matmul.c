#include <stdint.h>

// y[m, n] = x1[m, k] @ x2 + bias, where x2[p, j] lies at p * k_stride + j * n_stride.
void matmul(const float* x1, const float* x2, const float* bias, float* y, int64_t m, int64_t k,
            int64_t n, int64_t k_stride, int64_t n_stride) {
  for (int64_t i = 0; i < m; ++i) {
    float* row = y + i * n;
    for (int64_t j = 0; j < n; ++j) row[j] = bias ? bias[j] : 0;
    for (int64_t p = 0; p < k; ++p) {
      for (int64_t j = 0; j < n; ++j) row[j] += x1[i * k + p] * x2[p * k_stride + j * n_stride];
    }
  }
}
