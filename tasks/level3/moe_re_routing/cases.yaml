cases:
  - operator: MoeReRouting
    case_id: 1
    input_shape: [[1024, 512], [4, 8], [1024]]
    dtype: [float16, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-4, 4], [32, 32], [0.001, 1]]
    note: Small and aligned

  - operator: MoeReRouting
    case_id: 2
    input_shape: [[4096, 2048], [8, 32], [4096]]
    dtype: [int8, int64, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-128, 127], [16, 16], [0.001, 1]]
    note: Quantised tokens for 32 local experts

  - operator: MoeReRouting
    case_id: 3
    input_shape: [[4096, 2048], [16, 4], null]
    dtype: [bfloat16, int64, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-3, 3], [64, 64], null]
    note: Sixteen ranks, without scales

  - operator: MoeReRouting
    case_id: 4
    input_shape: [[524288, 32], [64, 64], [524288]]
    dtype: [int8, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-128, 127], [128, 128], [0.001, 1]]
    note: Most tokens and blocks

  - operator: MoeReRouting
    case_id: 5
    input_shape: [[8192, 1024], [8, 8], null]
    dtype: [float16, int64, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-10, 10], [128, 128], null]
    note: Aligned, without scales

  - operator: MoeReRouting
    case_id: 6
    input_shape: [[2048, 1536], [32, 8], [2048]]
    dtype: [bfloat16, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-2, 2], [8, 8], [0.001, 1]]
    note: Many ranks

  - operator: MoeReRouting
    case_id: 7
    input_shape: [[64, 2048], [8, 8], [64]]
    dtype: [float16, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-1, 1], [1, 1], [0.001, 1]]
    note: One token per block

  - operator: MoeReRouting
    case_id: 8
    input_shape: [[256, 1024], [2, 64], null]
    dtype: [int8, int64, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-128, 127], [2, 2], null]
    note: Decoding, with int8 and no scales

  - operator: MoeReRouting
    case_id: 9
    input_shape: [[4099, 509], [7, 13], [4099]]
    dtype: [float16, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-100, 100], [45, 45], [0.001, 1]]
    note: Prime extents with a remainder

  - operator: MoeReRouting
    case_id: 10
    input_shape: [[1021, 2039], [3, 5], [1021]]
    dtype: [int8, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-128, 127], [68, 68], [-2, 2]]
    note: Prime extents, with scales of either sign

  - operator: MoeReRouting
    case_id: 11
    input_shape: [[10007, 127], [31, 11], [10007]]
    dtype: [bfloat16, int64, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-1000, 1000], [29, 29], [0.001, 1]]
    note: Short prime rows

  - operator: MoeReRouting
    case_id: 12
    input_shape: [[65535, 33], [5, 63], null]
    dtype: [float16, int64, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-1, 1], [208, 208], null]
    note: Many short odd rows

  - operator: MoeReRouting
    case_id: 13
    input_shape: [[8191, 255], [64, 64], [8191]]
    dtype: [int8, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-128, 127], [1, 1], [0.001, 1]]
    note: Half of the tokens are in the last block

  - operator: MoeReRouting
    case_id: 14
    input_shape: [[2048, 768], [1, 16], [2048]]
    dtype: [bfloat16, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-5, 5], [128, 128], [0.001, 1]]
    note: One rank, so nothing moves

  - operator: MoeReRouting
    case_id: 15
    input_shape: [[1500, 640], [16, 1], [1500]]
    dtype: [float16, int64, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-5, 5], [93, 93], [0.001, 1]]
    note: One expert, so nothing moves

  - operator: MoeReRouting
    case_id: 16
    input_shape: [[32768, 128], [2, 2], null]
    dtype: [bfloat16, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-1.0e+30, 1.0e+30], [8192, 8192], null]
    note: Four large blocks of huge values

  - operator: MoeReRouting
    case_id: 17
    input_shape: [[3000, 1000], [6, 10], [3000]]
    dtype: [float16, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-65504, 65504], [50, 50], [100, 100000]]
    note: The whole range of float16

  - operator: MoeReRouting
    case_id: 18
    input_shape: [[1031, 1024], [4, 16], [1031]]
    dtype: [float16, int64, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-.inf, .inf], [16, 16], [-.inf, .inf]]
    note: Infinities

  - operator: MoeReRouting
    case_id: 19
    input_shape: [[2048, 512], [8, 4], [2048]]
    dtype: [bfloat16, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[.nan, .nan], [64, 64], [.nan, .nan]]
    note: NaN

  - operator: MoeReRouting
    case_id: 20
    input_shape: [[1024, 1024], [4, 4], [1024]]
    dtype: [int8, int32, float32]
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[0, 0], [64, 64], [0, 0]]
    note: All zero
