cases:
  - operator: GroupedMatmul
    case_id: 1
    input_shape: [[256, 128], [4, 128, 256], [4, 256]]
    dtype: [float16, float16, float16]
    attrs: {group_list: [64, 128, 192, 256], split_item: 0, transpose_weight: false}
    value_range: [[-1, 1], [-0.09, 0.09], [-0.5, 0.5]]
    note: Small and aligned

  - operator: GroupedMatmul
    case_id: 2
    input_shape: [[4096, 1024], [8, 1024, 2048], null]
    dtype: [bfloat16, bfloat16, float32]
    attrs: {group_list: [109, 994, 1750, 1937, 2346, 2705, 3303, 4096], split_item: 3, transpose_weight: false}
    value_range: [[-1, 1], [-0.03, 0.03], null]
    note: Eight experts, up projection

  - operator: GroupedMatmul
    case_id: 3
    input_shape: [[2048, 1024], [8, 1024, 1024], [8, 1024]]
    dtype: [float16, float16, float16]
    attrs: {group_list: [465, 924, 954, 990, 1367, 1678, 1948, 2048], split_item: 2, transpose_weight: true}
    value_range: [[-1, 1], [-0.03, 0.03], [-0.5, 0.5]]
    note: Square transposed weights

  - operator: GroupedMatmul
    case_id: 4
    input_shape: [[2048, 512], [4, 512, 1024], [4, 1024]]
    dtype: [float32, float32, float32]
    attrs: {group_list: [512, 1024, 1536, 2048], split_item: 3, transpose_weight: false}
    value_range: [[-1, 1], [-0.004, 0.004], [-0.05, 0.05]]
    note: Equal groups

  - operator: GroupedMatmul
    case_id: 5
    input_shape: [[2048, 768], [8, 768, 2048], [8, 2048]]
    dtype: [bfloat16, bfloat16, float32]
    attrs: {group_list: [119, 434, 626, 990, 1373, 1423, 1457, 2048], split_item: 0, transpose_weight: false}
    value_range: [[-1, 1], [-0.04, 0.04], [-0.5, 0.5]]
    note: Uneven groups, float32 bias

  - operator: GroupedMatmul
    case_id: 6
    input_shape: [[1024, 1024], [4, 512, 1024], null]
    dtype: [float32, float32, float32]
    attrs: {group_list: [257, 392, 846, 1024], split_item: 0, transpose_weight: true}
    value_range: [[-1, 1], [-0.003, 0.003], null]
    note: Transposed weights, no bias

  - operator: GroupedMatmul
    case_id: 7
    input_shape: [[1024, 512], [1, 512, 512], null]
    dtype: [float16, float16, float16]
    attrs: {group_list: [1024], split_item: 0, transpose_weight: false}
    value_range: [[-1, 1], [-0.04, 0.04], null]
    note: One group

  - operator: GroupedMatmul
    case_id: 8
    input_shape: [[64, 1024], [8, 1024, 2048], [8, 2048]]
    dtype: [bfloat16, bfloat16, float32]
    attrs: {group_list: [3, 11, 12, 30, 37, 49, 50, 64], split_item: 2, transpose_weight: false}
    value_range: [[-1, 1], [-0.03, 0.03], [-0.5, 0.5]]
    note: Decoding, a few rows per expert

  - operator: GroupedMatmul
    case_id: 9
    input_shape: [[7001, 257], [7, 257, 509], [7, 509]]
    dtype: [float16, float16, float16]
    attrs: {group_list: [797, 1826, 2969, 4457, 5482, 6920, 7001], split_item: 3, transpose_weight: false}
    value_range: [[-1, 1], [-0.06, 0.06], [-0.5, 0.5]]
    note: Most rows, prime extents

  - operator: GroupedMatmul
    case_id: 10
    input_shape: [[997, 131], [5, 251, 131], [5, 251]]
    dtype: [float32, float32, float32]
    attrs: {group_list: [350, 719, 893, 977, 997], split_item: 2, transpose_weight: true}
    value_range: [[-1, 1], [-0.009, 0.009], [-0.05, 0.05]]
    note: Prime extents, transposed

  - operator: GroupedMatmul
    case_id: 11
    input_shape: [[1531, 1040], [3, 1001, 1040], null]
    dtype: [bfloat16, bfloat16, float32]
    attrs: {group_list: [387, 576, 1531], split_item: 0, transpose_weight: true}
    value_range: [[-1, 1], [-0.03, 0.03], null]
    note: Deepest product, odd columns

  - operator: GroupedMatmul
    case_id: 12
    input_shape: [[768, 256], [6, 256, 384], [6, 384]]
    dtype: [float16, float16, float16]
    attrs: {group_list: [0, 200, 200, 200, 517, 768], split_item: 0, transpose_weight: false}
    value_range: [[-1, 1], [-0.06, 0.06], [-0.5, 0.5]]
    note: Empty groups, first and in the middle

  - operator: GroupedMatmul
    case_id: 13
    input_shape: [[640, 320], [4, 320, 192], [4, 192]]
    dtype: [float32, float32, float32]
    attrs: {group_list: [129, 129, 640, 640], split_item: 3, transpose_weight: false}
    value_range: [[-1, 1], [-0.006, 0.006], [-0.05, 0.05]]
    note: Empty groups, also last, in one output

  - operator: GroupedMatmul
    case_id: 14
    input_shape: [[3000, 512], [4, 640, 512], [4, 640]]
    dtype: [bfloat16, bfloat16, float32]
    attrs: {group_list: [1, 2, 3, 3000], split_item: 2, transpose_weight: true}
    value_range: [[-1, 1], [-0.04, 0.04], [-0.5, 0.5]]
    note: One expert takes nearly all rows

  - operator: GroupedMatmul
    case_id: 15
    input_shape: [[64, 32], [2, 32, 32], null]
    dtype: [float32, float32, float32]
    attrs: {group_list: [32, 64], split_item: 2, transpose_weight: false}
    value_range: [[-1, 1], [-0.02, 0.02], null]
    note: Smallest extents

  - operator: GroupedMatmul
    case_id: 16
    input_shape: [[4099, 33], [6, 33, 2047], null]
    dtype: [float16, float16, float16]
    attrs: {group_list: [300, 2237, 2423, 3625, 3773, 4099], split_item: 2, transpose_weight: false}
    value_range: [[-1, 1], [-0.2, 0.2], null]
    note: Shallow product, odd extents

  - operator: GroupedMatmul
    case_id: 17
    input_shape: [[512, 1024], [4, 96, 1024], [4, 96]]
    dtype: [float16, float16, float16]
    attrs: {group_list: [113, 200, 234, 512], split_item: 3, transpose_weight: true}
    value_range: [[0, 20], [0, 2], [-500, 500]]
    note: Large positive sums

  - operator: GroupedMatmul
    case_id: 18
    input_shape: [[400, 64], [3, 64, 160], [3, 160]]
    dtype: [float32, float32, float32]
    attrs: {group_list: [100, 250, 400], split_item: 0, transpose_weight: false}
    value_range: [[-.inf, .inf], [0.001, 0.01], [-0.05, 0.05]]
    note: Infinite rows, positive weights

  - operator: GroupedMatmul
    case_id: 19
    input_shape: [[300, 96], [2, 96, 200], [2, 200]]
    dtype: [bfloat16, bfloat16, float32]
    attrs: {group_list: [77, 300], split_item: 3, transpose_weight: false}
    value_range: [[-1, 1], [-0.1, 0.1], [.nan, .nan]]
    note: NaN in half of the bias

  - operator: GroupedMatmul
    case_id: 20
    input_shape: [[384, 128], [3, 128, 128], [3, 128]]
    dtype: [float16, float16, float16]
    attrs: {group_list: [128, 256, 384], split_item: 0, transpose_weight: true}
    value_range: [[0, 0], [-0.09, 0.09], [-0.5, 0.5]]
    note: All-zero rows
