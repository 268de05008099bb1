cases:
  - operator: MatmulAllReduce
    case_id: 1
    input_shape: [[64, 128], [128, 96]]
    dtype: [float32, float32]
    attrs: {mc2_distributed: true, world_size: 2}
    value_range: [0, 1]
    note: Aligned

  - operator: MatmulAllReduce
    case_id: 2
    input_shape: [[33, 70], [45, 70], [45]]
    dtype: [float32, float32, float32]
    attrs: {mc2_distributed: true, world_size: 2, is_trans_b: true, is_bias: true}
    value_range: [0, 1]
    note: Transposed, with a bias
