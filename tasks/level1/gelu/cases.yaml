cases:
  - operator: Gelu
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float16]
    attrs: {approximate: none}
    value_range: [[-3, 3]]
    note: Small and aligned

  - operator: Gelu
    case_id: 2
    input_shape: [[2048, 2048]]
    dtype: [float32]
    attrs: {approximate: none}
    value_range: [[-3, 3]]
    note: Aligned

  - operator: Gelu
    case_id: 3
    input_shape: [[2048, 2048]]
    dtype: [float32]
    attrs: {approximate: tanh}
    value_range: [[-3, 3]]
    note: Aligned, tanh form

  - operator: Gelu
    case_id: 4
    input_shape: [[4, 512, 3072]]
    dtype: [float16]
    attrs: {approximate: none}
    value_range: [[-6, 6]]
    note: BERT-base feed-forward

  - operator: Gelu
    case_id: 5
    input_shape: [[2, 1024, 3072]]
    dtype: [bfloat16]
    attrs: {approximate: tanh}
    value_range: [[-5, 5]]
    note: GPT-2 feed-forward

  - operator: Gelu
    case_id: 6
    input_shape: [[2048, 16384]]
    dtype: [bfloat16]
    attrs: {approximate: tanh}
    value_range: [[-4, 4]]
    note: Largest, Gemma 2B feed-forward

  - operator: Gelu
    case_id: 7
    input_shape: [[8, 197, 3072]]
    dtype: [bfloat16]
    attrs: {approximate: none}
    value_range: [[-4, 4]]
    note: ViT-B/16 feed-forward

  - operator: Gelu
    case_id: 8
    input_shape: [[4, 56, 56, 384]]
    dtype: [float16]
    attrs: {approximate: none}
    value_range: [[-2, 8]]
    note: ConvNeXt-T first stage

  - operator: Gelu
    case_id: 9
    input_shape: [[1500, 5120]]
    dtype: [float32]
    attrs: {approximate: none}
    value_range: [[-2, 2]]
    note: Whisper large encoder

  - operator: Gelu
    case_id: 10
    input_shape: [[1048583]]
    dtype: [float32]
    attrs: {approximate: tanh}
    value_range: [[-1, 1]]
    note: Prime length

  - operator: Gelu
    case_id: 11
    input_shape: [[1021, 1031]]
    dtype: [bfloat16]
    attrs: {approximate: none}
    value_range: [[-1, 1]]
    note: Prime extents

  - operator: Gelu
    case_id: 12
    input_shape: [[127, 129, 131]]
    dtype: [float16]
    attrs: {approximate: tanh}
    value_range: [[-4, 4]]
    note: Odd extents

  - operator: Gelu
    case_id: 13
    input_shape: [[3, 7, 13, 61, 67]]
    dtype: [float32]
    attrs: {approximate: none}
    value_range: [[-10, 10]]
    note: Rank 5, both tails

  - operator: Gelu
    case_id: 14
    input_shape: [[1025, 1025]]
    dtype: [float16]
    attrs: {approximate: none}
    value_range: [[-4, -2]]
    note: Negative tail, where the forms differ most

  - operator: Gelu
    case_id: 15
    input_shape: [[2047, 513]]
    dtype: [float16]
    attrs: {approximate: tanh}
    value_range: [[-4, -2]]
    note: Negative tail, tanh form

  - operator: Gelu
    case_id: 16
    input_shape: [[1023, 1027]]
    dtype: [float32]
    attrs: {approximate: none}
    value_range: [[-0.01, 0.01]]
    note: Near zero

  - operator: Gelu
    case_id: 17
    input_shape: [[1049, 1051]]
    dtype: [float16]
    attrs: {approximate: tanh}
    value_range: [[-60000, 60000]]
    note: The cube overflows float16

  - operator: Gelu
    case_id: 18
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {approximate: none}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: Gelu
    case_id: 19
    input_shape: [[1031, 1033]]
    dtype: [bfloat16]
    attrs: {approximate: tanh}
    value_range: [[.nan, .nan]]
    note: NaN

  - operator: Gelu
    case_id: 20
    input_shape: [[1024, 1024]]
    dtype: [float16]
    attrs: {approximate: none}
    value_range: [[0, 0]]
    note: All zero
