cases:
  - operator: GroupNorm
    case_id: 1
    input_shape: [[4, 64, 32, 32], [64], [64]]
    dtype: [float32, float32, float32]
    attrs: {num_groups: 8, epsilon: 1.0e-05}
    value_range: [[-2, 2], [0.5, 1.5], [-1, 1]]
    note: Small and aligned

  - operator: GroupNorm
    case_id: 2
    input_shape: [[2, 320, 64, 64], [320], [320]]
    dtype: [float16, float16, float16]
    attrs: {num_groups: 32, epsilon: 1.0e-05}
    value_range: [[-5, 5], [0.5, 1.5], [-1, 1]]
    note: Stable Diffusion U-Net

  - operator: GroupNorm
    case_id: 3
    input_shape: [[1, 128, 512, 512], [128], [128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {num_groups: 32, epsilon: 1.0e-06}
    value_range: [[-4, 4], [0.5, 1.5], [-1, 1]]
    note: Largest, Stable Diffusion decoder

  - operator: GroupNorm
    case_id: 4
    input_shape: [[2, 512, 64, 64], [512], [512]]
    dtype: [float32, float32, float32]
    attrs: {num_groups: 32, epsilon: 1.0e-06}
    value_range: [[-3, 6], [0.5, 1.5], [-1, 1]]
    note: Decoder middle block

  - operator: GroupNorm
    case_id: 5
    input_shape: [[8, 256, 56, 56], [256], [256]]
    dtype: [float16, float16, float16]
    attrs: {num_groups: 32, epsilon: 1.0e-05}
    value_range: [[0, 4], [0.5, 1.5], [-1, 1]]
    note: ResNet-50 after a ReLU

  - operator: GroupNorm
    case_id: 6
    input_shape: [[2, 512, 3199], [512], [512]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {num_groups: 16, epsilon: 1.0e-05}
    value_range: [[-2, 2], [0.5, 1.5], [-1, 1]]
    note: Audio features

  - operator: GroupNorm
    case_id: 7
    input_shape: [[2, 32, 32, 48, 48], [32], [32]]
    dtype: [float16, float16, float16]
    attrs: {num_groups: 8, epsilon: 1.0e-05}
    value_range: [[-1, 3], [0.5, 1.5], [-1, 1]]
    note: 3D U-Net

  - operator: GroupNorm
    case_id: 8
    input_shape: [[4096, 512], [512], [512]]
    dtype: [float32, float32, float32]
    attrs: {num_groups: 16, epsilon: 1.0e-05}
    value_range: [[-3, 3], [0.5, 1.5], [-1, 1]]
    note: Rank 2

  - operator: GroupNorm
    case_id: 9
    input_shape: [[4, 96, 57, 57], [96], [96]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {num_groups: 1, epsilon: 1.0e-05}
    value_range: [[-2, 5], [0.5, 1.5], [-1, 1]]
    note: One group

  - operator: GroupNorm
    case_id: 10
    input_shape: [[7, 31, 61, 67], [31], [31]]
    dtype: [float32, float32, float32]
    attrs: {num_groups: 31, epsilon: 1.0e-05}
    value_range: [[1, 3], [0.5, 1.5], [-1, 1]]
    note: One channel per group, prime extents

  - operator: GroupNorm
    case_id: 11
    input_shape: [[3, 513, 1021], [513], [513]]
    dtype: [float16, float16, float16]
    attrs: {num_groups: 27, epsilon: 1.0e-05}
    value_range: [[-8, 8], [-2, 2], [-1, 1]]
    note: Odd extents

  - operator: GroupNorm
    case_id: 12
    input_shape: [[5, 63, 7, 11, 13], [63], [63]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {num_groups: 7, epsilon: 0.001}
    value_range: [[-1, 1], [-2, 2], [-3, 3]]
    note: Rank 5, odd extents

  - operator: GroupNorm
    case_id: 13
    input_shape: [[2053, 129], [129], [129]]
    dtype: [float16, float16, float16]
    attrs: {num_groups: 3, epsilon: 1.0e-05}
    value_range: [[-4, 4], [0.5, 1.5], [-1, 1]]
    note: Short odd groups

  - operator: GroupNorm
    case_id: 14
    input_shape: [[4, 128, 33, 33], [128], [128]]
    dtype: [float32, float32, float32]
    attrs: {num_groups: 4, epsilon: 0.01}
    value_range: [[-0.2, 0.2], [0.5, 1.5], [-1, 1]]
    note: Epsilon rivals the variance

  - operator: GroupNorm
    case_id: 15
    input_shape: [[4, 64, 47, 47], [64], [64]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {num_groups: 2, epsilon: 1.0e-08}
    value_range: [[-0.001, 0.001], [0.5, 1.5], [-1, 1]]
    note: Variance below the default epsilon

  - operator: GroupNorm
    case_id: 16
    input_shape: [[2, 192, 40, 40], [192], [192]]
    dtype: [float16, float16, float16]
    attrs: {num_groups: 12, epsilon: 1.0e-05}
    value_range: [[-60000, 60000], [0.5, 1.5], [-1, 1]]
    note: Squares overflow float16

  - operator: GroupNorm
    case_id: 17
    input_shape: [[8, 32, 64, 64], [32], [32]]
    dtype: [float32, float32, float32]
    attrs: {num_groups: 32, epsilon: 1.0e-05}
    value_range: [[95, 105], [0.5, 1.5], [-1, 1]]
    note: Mean far from zero

  - operator: GroupNorm
    case_id: 18
    input_shape: [[8, 64, 32, 32], [64], [64]]
    dtype: [float32, float32, float32]
    attrs: {num_groups: 8, epsilon: 1.0e-05}
    value_range: [[-.inf, .inf], [0.5, 1.5], [-1, 1]]
    note: Infinities in some groups

  - operator: GroupNorm
    case_id: 19
    input_shape: [[65537, 32], [32], [32]]
    dtype: [float16, float16, float16]
    attrs: {num_groups: 16, epsilon: 1.0e-05}
    value_range: [[.nan, .nan], [0.5, 1.5], [2, 3]]
    note: NaN in most groups

  - operator: GroupNorm
    case_id: 20
    input_shape: [[4, 64, 32, 32], [64], [64]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {num_groups: 4, epsilon: 1.0e-05}
    value_range: [[0, 0], [0.5, 1.5], [-1, 1]]
    note: All zero
