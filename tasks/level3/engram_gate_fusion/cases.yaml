cases:
  - operator: EngramGateFusion
    case_id: 1
    input_shape: [[1, 128, 4, 1024], [1, 128, 4, 1024], [1, 128, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], null]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], null]
    note: Short prefill

  - operator: EngramGateFusion
    case_id: 2
    input_shape: [[1, 2048, 4, 1024], [1, 2048, 4, 1024], [1, 2048, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], null]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], null]
    note: Longest prefill

  - operator: EngramGateFusion
    case_id: 3
    input_shape: [[2, 512, 4, 1024], [2, 512, 4, 1024], [2, 512, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], [2, 4096, 9]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Prefill that continues from a state

  - operator: EngramGateFusion
    case_id: 4
    input_shape: [[8, 64, 4, 1024], [8, 64, 4, 1024], [8, 64, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], null]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], null]
    note: Batched prefill

  - operator: EngramGateFusion
    case_id: 5
    input_shape: [[1, 1, 4, 1024], [1, 1, 4, 1024], [1, 1, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], [1, 4096, 9]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: One decoding step

  - operator: EngramGateFusion
    case_id: 6
    input_shape: [[8, 1, 4, 1024], [8, 1, 4, 1024], [8, 1, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], [8, 4096, 9]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[0, 0.1], [0, 0.1], [-0.1, 0.1], [0.05, 0.1], [0.05, 0.1], [0.05, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Batched decoding

  - operator: EngramGateFusion
    case_id: 7
    input_shape: [[4, 1, 4, 1024], [4, 1, 4, 1024], [4, 1, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 8], [4, 4096, 7]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 8, dilation: 1, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Decoding with eight adjacent taps

  - operator: EngramGateFusion
    case_id: 8
    input_shape: [[3, 5, 4, 1024], [3, 5, 4, 1024], [3, 5, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], [3, 4096, 9]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Fewer steps than the state holds

  - operator: EngramGateFusion
    case_id: 9
    input_shape: [[2, 7, 4, 1024], [2, 7, 4, 1024], [2, 7, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 8], null]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 8, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], null]
    note: Fewer steps than the state holds, and no state

  - operator: EngramGateFusion
    case_id: 10
    input_shape: [[4, 9, 4, 1024], [4, 9, 4, 1024], [4, 9, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], [4, 4096, 9]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: The steps just replace the state

  - operator: EngramGateFusion
    case_id: 11
    input_shape: [[1, 509, 2, 512], [1, 509, 2, 512], [1, 509, 512], [2, 512], [2, 512], [2, 512], [1024, 1, 4], [1, 1024, 3]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 2, hidden_size: 512, kernel_size: 4, dilation: 1, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Prime length and two streams

  - operator: EngramGateFusion
    case_id: 12
    input_shape: [[2, 127, 8, 256], [2, 127, 8, 256], [2, 127, 256], [8, 256], [8, 256], [8, 256], [2048, 1, 4], null]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 8, hidden_size: 256, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], null]
    note: Eight streams

  - operator: EngramGateFusion
    case_id: 13
    input_shape: [[3, 61, 3, 509], [3, 61, 3, 509], [3, 61, 509], [3, 509], [3, 509], [3, 509], [1527, 1, 4], [3, 1527, 9]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 3, hidden_size: 509, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Prime extents

  - operator: EngramGateFusion
    case_id: 14
    input_shape: [[1, 257, 5, 767], [1, 257, 5, 767], [1, 257, 767], [5, 767], [5, 767], [5, 767], [3835, 1, 8], [1, 3835, 21]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 5, hidden_size: 767, kernel_size: 8, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Odd extents and the longest state

  - operator: EngramGateFusion
    case_id: 15
    input_shape: [[2, 128, 4, 1024], [2, 128, 4, 1024], [2, 128, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], null]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[0, 0.1], [0, 0.1], [-0.1, 0.1], [0.05, 0.1], [0.05, 0.1], [0.05, 0.1], [0.05, 0.1], null]
    note: Keys agree with the hidden states

  - operator: EngramGateFusion
    case_id: 16
    input_shape: [[2, 129, 4, 1024], [2, 129, 4, 1024], [2, 129, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], [2, 4096, 3]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 1, norm_eps: 1.0e-05}
    value_range: [[0, 0.1], [-0.1, 0], [-0.1, 0.1], [0.05, 0.1], [0.05, 0.1], [0.05, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Keys oppose the hidden states

  - operator: EngramGateFusion
    case_id: 17
    input_shape: [[2, 256, 4, 512], [2, 256, 4, 512], [2, 256, 512], [4, 512], [4, 512], [4, 512], [2048, 1, 4], null]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 512, kernel_size: 4, dilation: 3, norm_eps: 0.01}
    value_range: [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [0.05, 0.1], [0.05, 0.1], [0.05, 0.1], [-0.1, 0.1], null]
    note: Epsilon exceeds the mean squares

  - operator: EngramGateFusion
    case_id: 18
    input_shape: [[2, 192, 4, 768], [2, 192, 4, 768], [2, 192, 768], [4, 768], [4, 768], [4, 768], [3072, 1, 4], [2, 3072, 9]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 768, kernel_size: 4, dilation: 3, norm_eps: 1.0e-08}
    value_range: [[-0.002, 0.002], [-0.002, 0.002], [-0.002, 0.002], [0.05, 0.1], [0.05, 0.1], [0.05, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Small values and a tiny epsilon

  - operator: EngramGateFusion
    case_id: 19
    input_shape: [[2, 64, 4, 1024], [2, 64, 4, 1024], [2, 64, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], [2, 4096, 9]]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[0, 0], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]]
    note: Zero keys make every gate a half

  - operator: EngramGateFusion
    case_id: 20
    input_shape: [[1, 64, 4, 1024], [1, 64, 4, 1024], [1, 64, 1024], [4, 1024], [4, 1024], [4, 1024], [4096, 1, 4], null]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: 4, hidden_size: 1024, kernel_size: 4, dilation: 3, norm_eps: 1.0e-05}
    value_range: [[0, 0], [0, 0], [0, 0], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1], null]
    note: All activations zero
