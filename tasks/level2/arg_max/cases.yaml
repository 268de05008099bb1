cases:
  - operator: ArgMax
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {dim: -1, keepdim: false}
    value_range: [[-5, 5]]
    note: Small and aligned

  - operator: ArgMax
    case_id: 2
    input_shape: [[2048, 2048]]
    dtype: [float16]
    attrs: {dim: 1, keepdim: false}
    value_range: [[-100, 0]]
    note: Negative values, so that the largest is seldom tied

  - operator: ArgMax
    case_id: 3
    input_shape: [[256, 128256]]
    dtype: [bfloat16]
    attrs: {dim: -1, keepdim: false}
    value_range: [[-30, 0]]
    note: Largest, Llama 3 log-probabilities

  - operator: ArgMax
    case_id: 4
    input_shape: [[64, 50257]]
    dtype: [float32]
    attrs: {dim: -1, keepdim: false}
    value_range: [[-20, 20]]
    note: GPT-2 logits

  - operator: ArgMax
    case_id: 5
    input_shape: [[4, 512, 1000]]
    dtype: [float16]
    attrs: {dim: 2, keepdim: false}
    value_range: [[-8, 8]]
    note: Class scores

  - operator: ArgMax
    case_id: 6
    input_shape: [[2, 21, 512, 512]]
    dtype: [float16]
    attrs: {dim: 1, keepdim: false}
    value_range: [[-6, 6]]
    note: Segmentation classes

  - operator: ArgMax
    case_id: 7
    input_shape: [[4096, 2048]]
    dtype: [bfloat16]
    attrs: {dim: 0, keepdim: false}
    value_range: [[-50, 0]]
    note: First axis

  - operator: ArgMax
    case_id: 8
    input_shape: [[1048576]]
    dtype: [float32]
    attrs: {dim: 0, keepdim: false}
    value_range: [[-1000, 0]]
    note: One long slice

  - operator: ArgMax
    case_id: 9
    input_shape: [[7, 1048573]]
    dtype: [bfloat16]
    attrs: {dim: -1, keepdim: false}
    value_range: [[-1000, 0]]
    note: Few long slices of prime extent

  - operator: ArgMax
    case_id: 10
    input_shape: [[149803, 7]]
    dtype: [float32]
    attrs: {dim: 1, keepdim: false}
    value_range: [[-1, 1]]
    note: Many short slices

  - operator: ArgMax
    case_id: 11
    input_shape: [[7, 299993]]
    dtype: [int32]
    attrs: {dim: 0, keepdim: false}
    value_range: [[-1000, 1000]]
    note: Short first axis

  - operator: ArgMax
    case_id: 12
    input_shape: [[1021, 1031]]
    dtype: [int32]
    attrs: {dim: -1, keepdim: false}
    value_range: [[-2147483648, 2147483647]]
    note: Prime extents, the whole int32 range

  - operator: ArgMax
    case_id: 13
    input_shape: [[127, 129, 131]]
    dtype: [int64]
    attrs: {dim: -2, keepdim: false}
    value_range: [[-1000000000000000, 1000000000000000]]
    note: Odd extents, values beyond 32 bits

  - operator: ArgMax
    case_id: 14
    input_shape: [[3, 7, 13, 61, 67]]
    dtype: [bfloat16]
    attrs: {dim: 3, keepdim: false}
    value_range: [[-4, 4]]
    note: Rank 5, with ties

  - operator: ArgMax
    case_id: 15
    input_shape: [[1025, 1025]]
    dtype: [int64]
    attrs: {dim: 1, keepdim: false}
    value_range: [[1152921504606846976, 1152921504606851072]]
    note: Neighbours that float64 cannot tell apart

  - operator: ArgMax
    case_id: 16
    input_shape: [[2047, 513]]
    dtype: [int32]
    attrs: {dim: 0, keepdim: false}
    value_range: [[-1073744824, -1073741824]]
    note: Neighbours that float32 cannot tell apart

  - operator: ArgMax
    case_id: 17
    input_shape: [[513, 4099]]
    dtype: [float32]
    attrs: {dim: -1, keepdim: false}
    value_range: [[1, 1.001]]
    note: Neighbours that 16-bit floats cannot tell apart

  - operator: ArgMax
    case_id: 18
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {dim: -1, keepdim: false}
    value_range: [[-.inf, .inf]]
    note: Infinities, with whole slices of each

  - operator: ArgMax
    case_id: 19
    input_shape: [[131101, 8]]
    dtype: [float16]
    attrs: {dim: 1, keepdim: false}
    value_range: [[.nan, .nan]]
    note: NaN ranks highest

  - operator: ArgMax
    case_id: 20
    input_shape: [[1024, 1024]]
    dtype: [bfloat16]
    attrs: {dim: 0, keepdim: false}
    value_range: [[0, 0]]
    note: All zero, so any position is right
