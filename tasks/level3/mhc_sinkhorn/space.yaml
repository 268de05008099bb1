families:
  - let:
      B: size(1, 16K)
      n: choice(4, int(2, 16))
    input_shape: [[B, n, n]]
    dtype: float32
    attrs:
      iter_step: choice(20, int(1, 40))
      eps: choice(1e-6, 1e-5)
    value_range: choice([-1, 1], [-5, 5])
