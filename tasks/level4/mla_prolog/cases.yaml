cases:
  - operator: MlaProlog
    case_id: 1
    input_shape: [[1, 1, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [1, 1, 64], [1, 1, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: DeepSeek decoding, one token

  - operator: MlaProlog
    case_id: 2
    input_shape: [[8, 1, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [8, 1, 64], [8, 1, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-06, rmsnorm_epsilon_ckv: 1.0e-06}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: DeepSeek decoding

  - operator: MlaProlog
    case_id: 3
    input_shape: [[32, 1, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [32, 1, 64], [32, 1, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: A batch of 32

  - operator: MlaProlog
    case_id: 4
    input_shape: [[128, 1, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [128, 1, 64], [128, 1, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Largest batch

  - operator: MlaProlog
    case_id: 5
    input_shape: [[16, 2, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [16, 2, 64], [16, 2, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-06, rmsnorm_epsilon_ckv: 1.0e-06}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Two tokens per sequence

  - operator: MlaProlog
    case_id: 6
    input_shape: [[16, 16, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [16, 16, 64], [16, 16, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Most tokens

  - operator: MlaProlog
    case_id: 7
    input_shape: [[1, 16, 6144], [6144, 1536], [1536, 24576], [128, 128, 512], [6144, 576], [1536], [512], [1, 16, 64], [1, 16, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: One sequence, narrower model

  - operator: MlaProlog
    case_id: 8
    input_shape: [[64, 1, 6144], [6144, 1536], [1536, 24576], [128, 128, 512], [6144, 576], [1536], [512], [64, 1, 64], [64, 1, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: A batch of 64, narrower model

  - operator: MlaProlog
    case_id: 9
    input_shape: [[4, 4, 6144], [6144, 1536], [1536, 24576], [128, 128, 512], [6144, 576], [1536], [512], [4, 4, 64], [4, 4, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Four draft tokens

  - operator: MlaProlog
    case_id: 10
    input_shape: [[2, 8, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [2, 8, 64], [2, 8, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [-1, 1], [-1, 1], [-1, 1], [-1, 1]]
    note: Gammas of either sign

  - operator: MlaProlog
    case_id: 11
    input_shape: [[7, 3, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [7, 3, 64], [7, 3, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Prime extents

  - operator: MlaProlog
    case_id: 12
    input_shape: [[3, 13, 6144], [6144, 1536], [1536, 24576], [128, 128, 512], [6144, 576], [1536], [512], [3, 13, 64], [3, 13, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Prime extents, narrower model

  - operator: MlaProlog
    case_id: 13
    input_shape: [[31, 1, 6144], [6144, 1536], [1536, 24576], [128, 128, 512], [6144, 576], [1536], [512], [31, 1, 64], [31, 1, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[0, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Prime batch, positive activations

  - operator: MlaProlog
    case_id: 14
    input_shape: [[5, 9, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [5, 9, 64], [5, 9, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-1, 1], [-0.05, 0.05], [-0.1, 0.1], [-0.1, 0.1], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Odd extents, large weights in the first projections

  - operator: MlaProlog
    case_id: 15
    input_shape: [[1, 2, 6144], [6144, 1536], [1536, 24576], [128, 128, 512], [6144, 576], [1536], [512], [1, 2, 64], [1, 2, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [-0.01, 0.01], [-1, 1], [-0.2, 0.2], [-0.2, 0.2], [-1, 1], [-1, 1]]
    note: Weights of the whole range

  - operator: MlaProlog
    case_id: 16
    input_shape: [[4, 2, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [4, 2, 64], [4, 2, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-0.005, 0.005], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Activations so small that the default epsilons matter

  - operator: MlaProlog
    case_id: 17
    input_shape: [[6, 1, 6144], [6144, 1536], [1536, 24576], [128, 128, 512], [6144, 576], [1536], [512], [6, 1, 64], [6, 1, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 0.001, rmsnorm_epsilon_ckv: 1.0e-06}
    value_range: [[-0.05, 0.05], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Large query epsilon

  - operator: MlaProlog
    case_id: 18
    input_shape: [[2, 5, 6144], [6144, 1536], [1536, 24576], [128, 128, 512], [6144, 576], [1536], [512], [2, 5, 64], [2, 5, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-06, rmsnorm_epsilon_ckv: 0.001}
    value_range: [[-0.05, 0.05], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: Large key epsilon

  - operator: MlaProlog
    case_id: 19
    input_shape: [[3, 4, 7168], [7168, 1536], [1536, 24576], [128, 128, 512], [7168, 576], [1536], [512], [3, 4, 64], [3, 4, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[-1, 1], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [1, 1], [0, 0]]
    note: Constant tables, a quarter turn

  - operator: MlaProlog
    case_id: 20
    input_shape: [[2, 2, 6144], [6144, 1536], [1536, 24576], [128, 128, 512], [6144, 576], [1536], [512], [2, 2, 64], [2, 2, 64]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {n_heads: 128, rmsnorm_epsilon_cq: 1.0e-05, rmsnorm_epsilon_ckv: 1.0e-05}
    value_range: [[0, 0], [-0.02, 0.02], [-0.05, 0.05], [-0.1, 0.1], [-0.02, 0.02], [0.5, 1], [0.5, 1], [-1, 1], [-1, 1]]
    note: All-zero activations
