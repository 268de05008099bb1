cases:
  - operator: SwiGlu
    case_id: 1
    input_shape: [[1024, 2048]]
    dtype: [float16]
    attrs: {dim: -1}
    value_range: [[-3, 3]]
    note: Small and aligned

  - operator: SwiGlu
    case_id: 2
    input_shape: [[2048, 2048]]
    dtype: [float32]
    attrs: {dim: -1}
    value_range: [[-5, 5]]
    note: Aligned

  - operator: SwiGlu
    case_id: 3
    input_shape: [[512, 22016]]
    dtype: [float16]
    attrs: {dim: -1}
    value_range: [[-4, 4]]
    note: Llama 2 7B feed-forward

  - operator: SwiGlu
    case_id: 4
    input_shape: [[2, 1024, 28672]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[-6, 6]]
    note: Largest, Llama 3 8B feed-forward

  - operator: SwiGlu
    case_id: 5
    input_shape: [[8, 1, 37888]]
    dtype: [bfloat16]
    attrs: {dim: 2}
    value_range: [[-4, 4]]
    note: Qwen2 7B decode step

  - operator: SwiGlu
    case_id: 6
    input_shape: [[4096, 2816]]
    dtype: [bfloat16]
    attrs: {dim: 1}
    value_range: [[-2, 2]]
    note: DeepSeek-V2-Lite expert

  - operator: SwiGlu
    case_id: 7
    input_shape: [[2048, 1024]]
    dtype: [float32]
    attrs: {dim: 0}
    value_range: [[-4, 4]]
    note: First axis

  - operator: SwiGlu
    case_id: 8
    input_shape: [[2, 1048583]]
    dtype: [float16]
    attrs: {dim: 0}
    value_range: [[-2, 6]]
    note: First axis of extent 2, prime rows

  - operator: SwiGlu
    case_id: 9
    input_shape: [[4, 256, 56, 56]]
    dtype: [float16]
    attrs: {dim: 1}
    value_range: [[-5, 5]]
    note: Channels of a feature map

  - operator: SwiGlu
    case_id: 10
    input_shape: [[31, 254, 129]]
    dtype: [float32]
    attrs: {dim: -2}
    value_range: [[-8, 8]]
    note: Middle axis, odd extents

  - operator: SwiGlu
    case_id: 11
    input_shape: [[1021, 2062]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[-1, 1]]
    note: Prime halves

  - operator: SwiGlu
    case_id: 12
    input_shape: [[3, 7, 26, 61, 67]]
    dtype: [float32]
    attrs: {dim: 2}
    value_range: [[-3, 3]]
    note: Rank 5

  - operator: SwiGlu
    case_id: 13
    input_shape: [[524309, 2]]
    dtype: [float16]
    attrs: {dim: -1}
    value_range: [[-4, 4]]
    note: Halves of one element

  - operator: SwiGlu
    case_id: 14
    input_shape: [[127, 129, 134]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[-10, 10]]
    note: Short odd halves

  - operator: SwiGlu
    case_id: 15
    input_shape: [[1025, 1026]]
    dtype: [float32]
    attrs: {dim: 1}
    value_range: [[-100, 100]]
    note: The exponential overflows float32

  - operator: SwiGlu
    case_id: 16
    input_shape: [[1024, 2050]]
    dtype: [float16]
    attrs: {dim: -1}
    value_range: [[-200, 200]]
    note: Products near the float16 limit

  - operator: SwiGlu
    case_id: 17
    input_shape: [[77, 2048]]
    dtype: [float32]
    attrs: {dim: -1}
    value_range: [[-0.1, 0.1]]
    note: Smallest, near zero

  - operator: SwiGlu
    case_id: 18
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {dim: 0}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: SwiGlu
    case_id: 19
    input_shape: [[1031, 1034]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[.nan, .nan]]
    note: NaN

  - operator: SwiGlu
    case_id: 20
    input_shape: [[1024, 1024]]
    dtype: [float16]
    attrs: {dim: -1}
    value_range: [[0, 0]]
    note: All zero
