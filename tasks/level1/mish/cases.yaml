cases:
  - operator: Mish
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float16]
    attrs: {}
    value_range: [[-3, 3]]
    note: Small and aligned

  - operator: Mish
    case_id: 2
    input_shape: [[2048, 2048]]
    dtype: [float32]
    attrs: {}
    value_range: [[-5, 5]]
    note: Aligned

  - operator: Mish
    case_id: 3
    input_shape: [[2048, 4096]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-4, 4]]
    note: Aligned, bfloat16

  - operator: Mish
    case_id: 4
    input_shape: [[3, 32, 608, 608]]
    dtype: [float16]
    attrs: {}
    value_range: [[-6, 6]]
    note: Largest, YOLOv4 stem

  - operator: Mish
    case_id: 5
    input_shape: [[2, 128, 152, 152]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-8, 8]]
    note: YOLOv4 second stage

  - operator: Mish
    case_id: 6
    input_shape: [[4, 512, 38, 38]]
    dtype: [float32]
    attrs: {}
    value_range: [[-4, 4]]
    note: YOLOv4 fourth stage

  - operator: Mish
    case_id: 7
    input_shape: [[8, 1024, 19, 19]]
    dtype: [float16]
    attrs: {}
    value_range: [[-2, 6]]
    note: YOLOv4 last stage

  - operator: Mish
    case_id: 8
    input_shape: [[1048583]]
    dtype: [float32]
    attrs: {}
    value_range: [[-1, 1]]
    note: Prime length

  - operator: Mish
    case_id: 9
    input_shape: [[1021, 1031]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-2, 2]]
    note: Prime extents

  - operator: Mish
    case_id: 10
    input_shape: [[127, 129, 131]]
    dtype: [float16]
    attrs: {}
    value_range: [[-10, 10]]
    note: Odd extents

  - operator: Mish
    case_id: 11
    input_shape: [[3, 7, 13, 61, 67]]
    dtype: [float32]
    attrs: {}
    value_range: [[-20, 20]]
    note: Rank 5, both tails

  - operator: Mish
    case_id: 12
    input_shape: [[1025, 1025]]
    dtype: [float32]
    attrs: {}
    value_range: [[-9, -4]]
    note: Negative tail

  - operator: Mish
    case_id: 13
    input_shape: [[2047, 513]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-12, -2]]
    note: Negative tail, bfloat16

  - operator: Mish
    case_id: 14
    input_shape: [[1023, 1027]]
    dtype: [float16]
    attrs: {}
    value_range: [[-0.05, 0.05]]
    note: Near zero

  - operator: Mish
    case_id: 15
    input_shape: [[2, 777, 999]]
    dtype: [float32]
    attrs: {}
    value_range: [[-100, 100]]
    note: The exponential overflows float32

  - operator: Mish
    case_id: 16
    input_shape: [[1049, 1051]]
    dtype: [float16]
    attrs: {}
    value_range: [[-60000, 60000]]
    note: Near the float16 limit

  - operator: Mish
    case_id: 17
    input_shape: [[4099, 1021]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-1.5, 0]]
    note: Around the minimum

  - operator: Mish
    case_id: 18
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: Mish
    case_id: 19
    input_shape: [[1031, 1033]]
    dtype: [float16]
    attrs: {}
    value_range: [[.nan, .nan]]
    note: NaN

  - operator: Mish
    case_id: 20
    input_shape: [[1024, 1024]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[0, 0]]
    note: All zero
