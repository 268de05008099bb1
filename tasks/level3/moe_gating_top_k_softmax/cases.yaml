cases:
  - operator: MoeGatingTopKSoftmax
    case_id: 1
    input_shape: [[1024, 64], null]
    dtype: [float32, bool]
    attrs: {k: 4}
    value_range: [[-4, 4], null]
    note: Small and aligned

  - operator: MoeGatingTopKSoftmax
    case_id: 2
    input_shape: [[8192, 8], null]
    dtype: [bfloat16, bool]
    attrs: {k: 2}
    value_range: [[-3, 3], null]
    note: Mixtral

  - operator: MoeGatingTopKSoftmax
    case_id: 3
    input_shape: [[4096, 256], [4096]]
    dtype: [bfloat16, bool]
    attrs: {k: 8}
    value_range: [[-5, 5], [0, 1]]
    note: DeepSeek-V3 shape with finished rows

  - operator: MoeGatingTopKSoftmax
    case_id: 4
    input_shape: [[4, 2048, 128], null]
    dtype: [float16, bool]
    attrs: {k: 8}
    value_range: [[-4, 4], null]
    note: Qwen3-MoE, batched

  - operator: MoeGatingTopKSoftmax
    case_id: 5
    input_shape: [[8, 512, 60], [8, 512]]
    dtype: [float16, bool]
    attrs: {k: 4}
    value_range: [[-6, 6], [0, 1]]
    note: Qwen1.5-MoE, batched with finished rows

  - operator: MoeGatingTopKSoftmax
    case_id: 6
    input_shape: [[131072, 64], null]
    dtype: [float16, bool]
    attrs: {k: 6}
    value_range: [[-3, 3], null]
    note: Largest

  - operator: MoeGatingTopKSoftmax
    case_id: 7
    input_shape: [[4096, 160], [4096]]
    dtype: [float32, bool]
    attrs: {k: 6}
    value_range: [[-8, 8], [0, 1]]
    note: DeepSeek-V2

  - operator: MoeGatingTopKSoftmax
    case_id: 8
    input_shape: [[16384, 128], null]
    dtype: [float32, bool]
    attrs: {k: 1}
    value_range: [[-5, 5], null]
    note: One expert, as in Switch

  - operator: MoeGatingTopKSoftmax
    case_id: 9
    input_shape: [[64, 512], null]
    dtype: [bfloat16, bool]
    attrs: {k: 10}
    value_range: [[-6, 6], null]
    note: Batched decoding

  - operator: MoeGatingTopKSoftmax
    case_id: 10
    input_shape: [[2048, 1024], null]
    dtype: [float32, bool]
    attrs: {k: 128}
    value_range: [[-4, 4], null]
    note: Most experts and the largest k

  - operator: MoeGatingTopKSoftmax
    case_id: 11
    input_shape: [[65536, 4], [65536]]
    dtype: [float16, bool]
    attrs: {k: 4}
    value_range: [[-2, 2], [0, 1]]
    note: Fewest experts, all kept

  - operator: MoeGatingTopKSoftmax
    case_id: 12
    input_shape: [[1021, 127], [1021]]
    dtype: [float32, bool]
    attrs: {k: 7}
    value_range: [[-10, 10], [0, 1]]
    note: Prime extents

  - operator: MoeGatingTopKSoftmax
    case_id: 13
    input_shape: [[3, 701, 257], [3, 701]]
    dtype: [bfloat16, bool]
    attrs: {k: 13}
    value_range: [[-8, 8], [0, 1]]
    note: Prime extents, batched

  - operator: MoeGatingTopKSoftmax
    case_id: 14
    input_shape: [[4099, 33], null]
    dtype: [float16, bool]
    attrs: {k: 33}
    value_range: [[-2, 2], null]
    note: Odd extents and a full sort

  - operator: MoeGatingTopKSoftmax
    case_id: 15
    input_shape: [[999, 1023], null]
    dtype: [float16, bool]
    attrs: {k: 65}
    value_range: [[-5, 5], null]
    note: Long odd rows

  - operator: MoeGatingTopKSoftmax
    case_id: 16
    input_shape: [[2048, 96], null]
    dtype: [float32, bool]
    attrs: {k: 3}
    value_range: [[500, 520], null]
    note: Logits whose exp overflows

  - operator: MoeGatingTopKSoftmax
    case_id: 17
    input_shape: [[2048, 48], null]
    dtype: [float16, bool]
    attrs: {k: 5}
    value_range: [[-1010, -1000], null]
    note: Very negative logits with many ties

  - operator: MoeGatingTopKSoftmax
    case_id: 18
    input_shape: [[4096, 32], null]
    dtype: [bfloat16, bool]
    attrs: {k: 4}
    value_range: [[-0.05, 0.05], null]
    note: Distinct logits whose probabilities round alike

  - operator: MoeGatingTopKSoftmax
    case_id: 19
    input_shape: [[2, 1024, 16], [2, 1024]]
    dtype: [float32, bool]
    attrs: {k: 2}
    value_range: [[-3, 3], [1, 1]]
    note: Every row is finished

  - operator: MoeGatingTopKSoftmax
    case_id: 20
    input_shape: [[1024, 64], [1024]]
    dtype: [bfloat16, bool]
    attrs: {k: 8}
    value_range: [[0, 0], [0, 1]]
    note: All zero, so every choice is a tie
