cases:
  - operator: Sigmoid
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {}
    value_range: [[-6, 6]]
    note: Small and aligned

  - operator: Sigmoid
    case_id: 2
    input_shape: [[2048, 2048]]
    dtype: [float16]
    attrs: {}
    value_range: [[-8, 8]]
    note: Aligned

  - operator: Sigmoid
    case_id: 3
    input_shape: [[4096, 4096]]
    dtype: [float32]
    attrs: {}
    value_range: [[-10, 10]]
    note: Aligned

  - operator: Sigmoid
    case_id: 4
    input_shape: [[8192, 8192]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-8, 8]]
    note: Largest

  - operator: Sigmoid
    case_id: 5
    input_shape: [[2, 2048, 11008]]
    dtype: [float16]
    attrs: {}
    value_range: [[-6, 6]]
    note: Llama 2 7B feed-forward gate

  - operator: Sigmoid
    case_id: 6
    input_shape: [[2048, 14336]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-12, 12]]
    note: Llama 3 8B feed-forward gate

  - operator: Sigmoid
    case_id: 7
    input_shape: [[16, 8400, 80]]
    dtype: [float32]
    attrs: {}
    value_range: [[-15, 3]]
    note: YOLO class scores, mostly negative

  - operator: Sigmoid
    case_id: 8
    input_shape: [[32, 96, 112, 112]]
    dtype: [float16]
    attrs: {}
    value_range: [[-5, 5]]
    note: EfficientNet activations

  - operator: Sigmoid
    case_id: 9
    input_shape: [[65536, 256]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-4, 4]]
    note: Router scores over 256 experts

  - operator: Sigmoid
    case_id: 10
    input_shape: [[16, 1, 1024, 1024]]
    dtype: [float32]
    attrs: {}
    value_range: [[-20, 20]]
    note: Segmentation masks

  - operator: Sigmoid
    case_id: 11
    input_shape: [[1048589]]
    dtype: [float16]
    attrs: {}
    value_range: [[-3, 3]]
    note: Prime length

  - operator: Sigmoid
    case_id: 12
    input_shape: [[4093, 8191]]
    dtype: [float32]
    attrs: {}
    value_range: [[-5, 5]]
    note: Prime extents

  - operator: Sigmoid
    case_id: 13
    input_shape: [[129, 255, 511]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-2, 2]]
    note: Next to powers of two

  - operator: Sigmoid
    case_id: 14
    input_shape: [[5, 11, 17, 101, 127]]
    dtype: [float16]
    attrs: {}
    value_range: [[-10, 10]]
    note: Rank 5, prime extents

  - operator: Sigmoid
    case_id: 15
    input_shape: [[3, 1999, 2003]]
    dtype: [float32]
    attrs: {}
    value_range: [[-120, 120]]
    note: The exponential overflows float32 in the tails

  - operator: Sigmoid
    case_id: 16
    input_shape: [[1500, 5000]]
    dtype: [float16]
    attrs: {}
    value_range: [[-60000, 60000]]
    note: Saturated, near the limit of float16

  - operator: Sigmoid
    case_id: 17
    input_shape: [[256, 128, 512]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[-0.25, 0.25]]
    note: LSTM gates near zero

  - operator: Sigmoid
    case_id: 18
    input_shape: [[1537, 2731]]
    dtype: [float16]
    attrs: {}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: Sigmoid
    case_id: 19
    input_shape: [[61, 257, 263]]
    dtype: [float32]
    attrs: {}
    value_range: [[.nan, .nan]]
    note: NaN

  - operator: Sigmoid
    case_id: 20
    input_shape: [[3072, 1024]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[0, 0]]
    note: All zero
