cases:
  - operator: Exp
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float16]
    attrs: {base: -1.0, scale: 1.0, shift: 0.0}
    value_range: [[-4, 4]]
    note: Small and aligned

  - operator: Exp
    case_id: 2
    input_shape: [[2048, 2048]]
    dtype: [float32]
    attrs: {base: -1.0, scale: 1.0, shift: 0.0}
    value_range: [[-10, 10]]
    note: Aligned

  - operator: Exp
    case_id: 3
    input_shape: [[4096, 4096]]
    dtype: [bfloat16]
    attrs: {base: 2.0, scale: 1.0, shift: 0.0}
    value_range: [[-8, 8]]
    note: Aligned, base 2

  - operator: Exp
    case_id: 4
    input_shape: [[8192, 8192]]
    dtype: [float16]
    attrs: {base: -1.0, scale: 1.0, shift: 0.0}
    value_range: [[-5, 5]]
    note: Largest

  - operator: Exp
    case_id: 5
    input_shape: [[8, 12, 512, 512]]
    dtype: [float32]
    attrs: {base: -1.0, scale: 0.125, shift: -5.0}
    value_range: [[-40, 40]]
    note: BERT-base attention scores, scaled and shifted

  - operator: Exp
    case_id: 6
    input_shape: [[4, 32, 512, 512]]
    dtype: [bfloat16]
    attrs: {base: 2.0, scale: 1.0, shift: 0.0}
    value_range: [[-30, 0]]
    note: Attention scores less their maximum, base 2

  - operator: Exp
    case_id: 7
    input_shape: [[1048583]]
    dtype: [float32]
    attrs: {base: -1.0, scale: 1.0, shift: 0.0}
    value_range: [[-80, 80]]
    note: Prime length, most of the float32 exponent range

  - operator: Exp
    case_id: 8
    input_shape: [[1021, 4099]]
    dtype: [float16]
    attrs: {base: 10.0, scale: 1.0, shift: 0.0}
    value_range: [[-3, 3]]
    note: Prime extents, base 10

  - operator: Exp
    case_id: 9
    input_shape: [[255, 257, 513]]
    dtype: [bfloat16]
    attrs: {base: -1.0, scale: -1.5, shift: 0.25}
    value_range: [[-6, 6]]
    note: Next to powers of two, negative scale

  - operator: Exp
    case_id: 10
    input_shape: [[512, 50257]]
    dtype: [float32]
    attrs: {base: -1.0, scale: 1.25, shift: 0.0}
    value_range: [[-20, 5]]
    note: GPT-2 logits at a temperature of 0.8

  - operator: Exp
    case_id: 11
    input_shape: [[32, 64, 112, 112]]
    dtype: [float16]
    attrs: {base: -1.0, scale: 0.5, shift: 0.0}
    value_range: [[-6, 6]]
    note: ResNet stem, a log-variance turned into a deviation

  - operator: Exp
    case_id: 12
    input_shape: [[3, 7, 13, 61, 509]]
    dtype: [float32]
    attrs: {base: 10.0, scale: 2.0, shift: -1.0}
    value_range: [[-4, 4]]
    note: Rank 5, prime extents, every attribute

  - operator: Exp
    case_id: 13
    input_shape: [[16, 1024, 768]]
    dtype: [bfloat16]
    attrs: {base: -1.0, scale: 1.0, shift: 1.0}
    value_range: [[-0.05, 0.05]]
    note: Arguments near zero

  - operator: Exp
    case_id: 14
    input_shape: [[3001, 3001]]
    dtype: [float16]
    attrs: {base: -1.0, scale: 1.0, shift: 0.0}
    value_range: [[-20, 20]]
    note: Results overflow and underflow float16

  - operator: Exp
    case_id: 15
    input_shape: [[127, 131, 137]]
    dtype: [float32]
    attrs: {base: 1.0, scale: 3.0, shift: 2.0}
    value_range: [[-100, 100]]
    note: Base 1

  - operator: Exp
    case_id: 16
    input_shape: [[384, 128256]]
    dtype: [bfloat16]
    attrs: {base: -1.0, scale: 1.0, shift: 0.0}
    value_range: [[-60, 60]]
    note: Llama 3 logits over a wide range

  - operator: Exp
    case_id: 17
    input_shape: [[2, 4096, 3072]]
    dtype: [float32]
    attrs: {base: 2.0, scale: -1.0, shift: 0.0}
    value_range: [[0, 12]]
    note: State-space decay, base 2

  - operator: Exp
    case_id: 18
    input_shape: [[2047, 2049]]
    dtype: [float32]
    attrs: {base: -1.0, scale: 1.0, shift: 0.0}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: Exp
    case_id: 19
    input_shape: [[33, 333, 555]]
    dtype: [bfloat16]
    attrs: {base: 2.0, scale: 1.5, shift: 0.0}
    value_range: [[.nan, .nan]]
    note: NaN

  - operator: Exp
    case_id: 20
    input_shape: [[2048, 1536]]
    dtype: [float16]
    attrs: {base: -1.0, scale: 1.0, shift: 0.5}
    value_range: [[0, 0]]
    note: All zero
