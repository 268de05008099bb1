families:
  - let:
      T: choice(float16, bfloat16, float32)
      S: size(5, 100)
      B: size(2, 32)
      I: size(32, 256)
      H: size(16, 128)
      L: int(1, 3)
      R: int(1, 2)
      projected: T == float32 and R == 1 and H > 16 and choice(false, true)
      P: 16 if projected else H
      batch_first: choice(false, true)
      biased: choice(false, true, true)
      has_state: choice(false, true)
      runs: range(L * R)
      biases: "[[4 * H] for run in runs] if biased else null"
      # Larger weights would make the recurrence chaotic.
      w: min(0.5, 3 / sqrt(max(I, R * H)))
      u: 2 / sqrt(H)
    input_shape:
      - "[B, S, I] if batch_first else [S, B, I]"
      - "[[4 * H, I if run < R else R * P] for run in runs]"
      - "[[4 * H, P] for run in runs]"
      - biases
      - biases
      - "[[P, H] for run in runs] if projected else null"
      - "[L * R, B, P] if has_state else null"
      - "[L * R, B, H] if has_state else null"
    dtype: T
    attrs:
      inputSize: I
      hiddenSize: H
      numLayers: L
      bias: biased
      batchFirst: batch_first
      dropout: 0.0
      bidirectional: R == 2
      projSize: P if projected else 0
    value_range: [[-1, 1], [-w, w], [-u, u], [-0.5, 0.5], [-0.5, 0.5], [-u, u], [-1, 1], [-1, 1]]
