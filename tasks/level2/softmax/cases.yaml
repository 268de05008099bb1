cases:
  - operator: Softmax
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {dim: -1}
    value_range: [[-5, 5]]
    note: Small and aligned

  - operator: Softmax
    case_id: 2
    input_shape: [[4096, 2048]]
    dtype: [float16]
    attrs: {dim: 1}
    value_range: [[-8, 8]]
    note: Aligned

  - operator: Softmax
    case_id: 3
    input_shape: [[1, 16, 2048, 2048]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[-10, 10]]
    note: Largest, attention over 2048 keys

  - operator: Softmax
    case_id: 4
    input_shape: [[16, 12, 512, 512]]
    dtype: [float16]
    attrs: {dim: -1}
    value_range: [[-6, 6]]
    note: BERT-base attention

  - operator: Softmax
    case_id: 5
    input_shape: [[64, 12, 197, 197]]
    dtype: [float32]
    attrs: {dim: 3}
    value_range: [[-8, 8]]
    note: ViT-B/16 attention

  - operator: Softmax
    case_id: 6
    input_shape: [[64, 32, 1, 8193]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[-12, 12]]
    note: One decoding step, longest axis

  - operator: Softmax
    case_id: 7
    input_shape: [[1024, 12, 49, 49]]
    dtype: [float16]
    attrs: {dim: -1}
    value_range: [[-5, 5]]
    note: Swin window attention

  - operator: Softmax
    case_id: 8
    input_shape: [[8192, 1000]]
    dtype: [float32]
    attrs: {dim: 1}
    value_range: [[-15, 15]]
    note: ImageNet logits

  - operator: Softmax
    case_id: 9
    input_shape: [[65536, 64]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[-4, 4]]
    note: Router over 64 experts

  - operator: Softmax
    case_id: 10
    input_shape: [[4, 21, 512, 512]]
    dtype: [float32]
    attrs: {dim: 1}
    value_range: [[-10, 10]]
    note: Segmentation, classes on axis 1

  - operator: Softmax
    case_id: 11
    input_shape: [[1048576, 2]]
    dtype: [float16]
    attrs: {dim: -1}
    value_range: [[-4, 4]]
    note: Shortest axis

  - operator: Softmax
    case_id: 12
    input_shape: [[4096, 8192]]
    dtype: [bfloat16]
    attrs: {dim: 0}
    value_range: [[-8, 8]]
    note: First axis, aligned

  - operator: Softmax
    case_id: 13
    input_shape: [[1021, 4099]]
    dtype: [float32]
    attrs: {dim: 0}
    value_range: [[-6, 6]]
    note: First axis, prime extents

  - operator: Softmax
    case_id: 14
    input_shape: [[31, 509, 1031]]
    dtype: [float16]
    attrs: {dim: -2}
    value_range: [[-7, 7]]
    note: Middle axis, prime extents

  - operator: Softmax
    case_id: 15
    input_shape: [[2, 4, 96, 128, 160]]
    dtype: [bfloat16]
    attrs: {dim: 1}
    value_range: [[-5, 5]]
    note: Rank 5, volumetric segmentation

  - operator: Softmax
    case_id: 16
    input_shape: [[7, 11, 13, 257, 31]]
    dtype: [float32]
    attrs: {dim: -2}
    value_range: [[-3, 3]]
    note: Rank 5, short inner extent

  - operator: Softmax
    case_id: 17
    input_shape: [[8191, 4093]]
    dtype: [float32]
    attrs: {dim: -1}
    value_range: [[900, 1000]]
    note: Overflows unless the maximum is subtracted

  - operator: Softmax
    case_id: 18
    input_shape: [[2039, 2053]]
    dtype: [float32]
    attrs: {dim: -1}
    value_range: [[-.inf, .inf]]
    note: Infinities, one row only partly -Inf

  - operator: Softmax
    case_id: 19
    input_shape: [[1024, 3, 1365]]
    dtype: [float16]
    attrs: {dim: 1}
    value_range: [[.nan, .nan]]
    note: NaN, on an axis short enough for some slices to have none

  - operator: Softmax
    case_id: 20
    input_shape: [[2048, 1536]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[0, 0]]
    note: All zero
