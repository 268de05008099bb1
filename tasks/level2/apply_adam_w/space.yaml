families:
  - let:
      x: shape(int(1, 5), 1M, 4M)
      lr: choice(0.001, 0.01, 0.05, 0.1)
      gradients: choice([-1, 1], [-0.1, 0.1])
    input_shape: [x, x, x, x]
    dtype: choice(float16, bfloat16, float32)
    attrs:
      lr: lr
      beta1: choice(0.5, 0.8, 0.9, 0.95)
      beta2: choice(0.9, 0.95, 0.99, 0.999)
      weight_decay: choice(0.0, 0.01, 0.1)
      epsilon: choice(1e-8, 1e-6, 1e-4)
      step: 1
      maximize: choice(false, true)
    # Against much larger weights, a step would be lost in the tolerance.
    value_range: [[-2 * lr, 2 * lr], gradients, gradients, [0.001, 0.1]]
