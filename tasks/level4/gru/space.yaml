families:
  - let:
      S: size(5, 100)
      B: size(2, 32)
      I: size(32, 256)
      H: size(16, 128)
      L: int(1, 3)
      R: int(1, 2)
      batch_first: choice(false, true)
      biased: choice(false, true, true)
      runs: range(L * R)
      biases: "[[3 * H] for run in runs] if biased else null"
      # Larger weights would make the recurrence chaotic.
      w: min(0.5, 3 / sqrt(max(I, R * H)))
      u: 2 / sqrt(H)
    input_shape:
      - "[B, S, I] if batch_first else [S, B, I]"
      - "[[3 * H, I if run < R else R * H] for run in runs]"
      - "[[3 * H, H] for run in runs]"
      - biases
      - biases
      - choice(null, [L * R, B, H])
    dtype: choice(float16, bfloat16, float32)
    attrs:
      inputSize: I
      hiddenSize: H
      numLayers: L
      bias: biased
      batchFirst: batch_first
      dropout: 0.0
      bidirectional: R == 2
    value_range: [[-1, 1], [-w, w], [-u, u], [-0.5, 0.5], [-0.5, 0.5], [-1, 1]]
