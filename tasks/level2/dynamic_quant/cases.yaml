cases:
  - operator: DynamicQuant
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float16]
    attrs: {}
    value_range: [[-4, 4]]
    note: Small and aligned

  - operator: DynamicQuant
    case_id: 2
    input_shape: [[2048, 4096]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-8, 8]]
    note: Llama hidden states

  - operator: DynamicQuant
    case_id: 3
    input_shape: [[2048, 14336]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-20, 20]]
    note: Largest, Llama 3 8B feed-forward

  - operator: DynamicQuant
    case_id: 4
    input_shape: [[512, 11008]]
    dtype: [float16]
    attrs: {}
    value_range: [[-10, 10]]
    note: Llama 2 7B feed-forward

  - operator: DynamicQuant
    case_id: 5
    input_shape: [[8, 512, 768]]
    dtype: [float16]
    attrs: {}
    value_range: [[-6, 6]]
    note: BERT-base hidden states

  - operator: DynamicQuant
    case_id: 6
    input_shape: [[128, 1, 7168]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-3, 3]]
    note: DeepSeek-V3 decode step

  - operator: DynamicQuant
    case_id: 7
    input_shape: [[2, 8, 2048, 128]]
    dtype: [float16]
    attrs: {}
    value_range: [[-5, 5]]
    note: Key cache

  - operator: DynamicQuant
    case_id: 8
    input_shape: [[256, 16384]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-1, 1]]
    note: Longest rows

  - operator: DynamicQuant
    case_id: 9
    input_shape: [[16411, 67]]
    dtype: [float16]
    attrs: {}
    value_range: [[-2, 2]]
    note: Shortest rows, prime extents

  - operator: DynamicQuant
    case_id: 10
    input_shape: [[1021, 1031]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-100, 100]]
    note: Prime extents

  - operator: DynamicQuant
    case_id: 11
    input_shape: [[127, 129, 131]]
    dtype: [float16]
    attrs: {}
    value_range: [[0, 9]]
    note: Odd extents, positive values

  - operator: DynamicQuant
    case_id: 12
    input_shape: [[3, 7, 13, 31, 127]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-7, 0]]
    note: Rank 5, negative values

  - operator: DynamicQuant
    case_id: 13
    input_shape: [[257, 4097]]
    dtype: [float16]
    attrs: {}
    value_range: [[-65504, 65504]]
    note: The whole float16 range

  - operator: DynamicQuant
    case_id: 14
    input_shape: [[1025, 1025]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-1.0e+30, 1.0e+30]]
    note: Far beyond float16

  - operator: DynamicQuant
    case_id: 15
    input_shape: [[2047, 513]]
    dtype: [float16]
    attrs: {}
    value_range: [[-0.002, 0.002]]
    note: Scales too small for float16

  - operator: DynamicQuant
    case_id: 16
    input_shape: [[1023, 1027]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-2.0e-12, 2.0e-12]]
    note: Rows on both sides of the floor

  - operator: DynamicQuant
    case_id: 17
    input_shape: [[333, 8191]]
    dtype: [float16]
    attrs: {}
    value_range: [[-30, 3]]
    note: Largest magnitude on the negative side

  - operator: DynamicQuant
    case_id: 18
    input_shape: [[1030, 1024]]
    dtype: [float16]
    attrs: {}
    value_range: [[-.inf, .inf]]
    note: Infinities, in whole rows and in parts of two

  - operator: DynamicQuant
    case_id: 19
    input_shape: [[1031, 1033]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[.nan, .nan]]
    note: NaN

  - operator: DynamicQuant
    case_id: 20
    input_shape: [[1024, 1024]]
    dtype: [float16]
    attrs: {}
    value_range: [[0, 0]]
    note: All zero
