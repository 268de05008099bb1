cases:
  - operator: ApplyAdamW
    case_id: 1
    input_shape: [[1024, 1024], [1024, 1024], [1024, 1024], [1024, 1024]]
    dtype: [float32, float32, float32, float32]
    attrs: {lr: 0.001, beta1: 0.9, beta2: 0.999, weight_decay: 0.01, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-0.002, 0.002], [-0.1, 0.1], [-0.1, 0.1], [0, 0.001]]
    note: Usual settings

  - operator: ApplyAdamW
    case_id: 2
    input_shape: [[2048, 2048], [2048, 2048], [2048, 2048], [2048, 2048]]
    dtype: [float16, float16, float16, float16]
    attrs: {lr: 0.01, beta1: 0.9, beta2: 0.999, weight_decay: 0.0, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-0.02, 0.02], [-1, 1], [-0.1, 0.1], [0, 0.001]]
    note: No decay

  - operator: ApplyAdamW
    case_id: 3
    input_shape: [[4096, 4096], [4096, 4096], [4096, 4096], [4096, 4096]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {lr: 0.0003, beta1: 0.9, beta2: 0.95, weight_decay: 0.1, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-0.002, 0.002], [-0.01, 0.01], [-0.01, 0.01], [0, 1.0e-05]]
    note: Largest, Llama attention projection

  - operator: ApplyAdamW
    case_id: 4
    input_shape: [[3072, 768], [3072, 768], [3072, 768], [3072, 768]]
    dtype: [float32, float32, float32, float32]
    attrs: {lr: 0.0006, beta1: 0.9, beta2: 0.95, weight_decay: 0.1, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-0.02, 0.02], [-0.001, 0.001], [-0.001, 0.001], [0, 1.0e-07]]
    note: GPT-2 feed-forward

  - operator: ApplyAdamW
    case_id: 5
    input_shape: [[512, 512, 3, 3], [512, 512, 3, 3], [512, 512, 3, 3], [512, 512, 3, 3]]
    dtype: [float16, float16, float16, float16]
    attrs: {lr: 0.05, beta1: 0.9, beta2: 0.99, weight_decay: 0.05, epsilon: 1.0e-06, step: 1, maximize: false}
    value_range: [[-0.1, 0.1], [-1, 1], [-1, 1], [0, 1]]
    note: ResNet-50 convolution

  - operator: ApplyAdamW
    case_id: 6
    input_shape: [[8192, 1024], [8192, 1024], [8192, 1024], [8192, 1024]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {lr: 0.1, beta1: 0.8, beta2: 0.9, weight_decay: 0.5, epsilon: 1.0e-08, step: 1, maximize: true}
    value_range: [[-1, 1], [-2, 2], [-1, 1], [0, 1]]
    note: Maximize, with decay

  - operator: ApplyAdamW
    case_id: 7
    input_shape: [[1048583], [1048583], [1048583], [1048583]]
    dtype: [float32, float32, float32, float32]
    attrs: {lr: 0.1, beta1: 0.9, beta2: 0.999, weight_decay: 0.0, epsilon: 1.0e-08, step: 1, maximize: true}
    value_range: [[-0.1, 0.1], [-1, 1], [-1, 1], [0, 0.1]]
    note: Prime length, maximize

  - operator: ApplyAdamW
    case_id: 8
    input_shape: [[1021, 1031], [1021, 1031], [1021, 1031], [1021, 1031]]
    dtype: [float16, float16, float16, float16]
    attrs: {lr: 0.5, beta1: 0.5, beta2: 0.5, weight_decay: 1.0, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-2, 2], [-1, 1], [-1, 1], [0.01, 1]]
    note: Prime extents, strong decay

  - operator: ApplyAdamW
    case_id: 9
    input_shape: [[127, 129, 65], [127, 129, 65], [127, 129, 65], [127, 129, 65]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {lr: 0.2, beta1: 0.0, beta2: 0.99, weight_decay: 0.01, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-0.3, 0.3], [-3, 3], [-1, 1], [0, 0.05]]
    note: Odd extents, beta1 of 0

  - operator: ApplyAdamW
    case_id: 10
    input_shape: [[3, 7, 13, 61, 67], [3, 7, 13, 61, 67], [3, 7, 13, 61, 67], [3, 7, 13, 61, 67]]
    dtype: [float32, float32, float32, float32]
    attrs: {lr: 0.02, beta1: 0.9, beta2: 0.0, weight_decay: 0.1, epsilon: 0.001, step: 1, maximize: false}
    value_range: [[-0.2, 0.2], [-1, 1], [-0.1, 0.1], [0, 1]]
    note: Rank 5, beta2 of 0

  - operator: ApplyAdamW
    case_id: 11
    input_shape: [[1025, 1025], [1025, 1025], [1025, 1025], [1025, 1025]]
    dtype: [float32, float32, float32, float32]
    attrs: {lr: 1.0, beta1: 0.9, beta2: 0.999, weight_decay: 0.3, epsilon: 0.0, step: 1, maximize: true}
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0.01, 1]]
    note: Epsilon of 0

  - operator: ApplyAdamW
    case_id: 12
    input_shape: [[2047, 513], [2047, 513], [2047, 513], [2047, 513]]
    dtype: [float16, float16, float16, float16]
    attrs: {lr: 0.1, beta1: 0.9, beta2: 0.99, weight_decay: 0.01, epsilon: 0.1, step: 1, maximize: false}
    value_range: [[-0.1, 0.1], [-0.05, 0.05], [-0.02, 0.02], [0, 0.0001]]
    note: Epsilon rivals the root

  - operator: ApplyAdamW
    case_id: 13
    input_shape: [[1023, 1027], [1023, 1027], [1023, 1027], [1023, 1027]]
    dtype: [float32, float32, float32, float32]
    attrs: {lr: 0.01, beta1: 0.9, beta2: 0.999, weight_decay: 0.01, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-0.01, 0.01], [-1.0e-08, 1.0e-08], [-1.0e-09, 1.0e-09], [0, 1.0e-19]]
    note: Tiny gradients, where the default epsilon matters

  - operator: ApplyAdamW
    case_id: 14
    input_shape: [[1049, 1051], [1049, 1051], [1049, 1051], [1049, 1051]]
    dtype: [float16, float16, float16, float16]
    attrs: {lr: 0.1, beta1: 0.9, beta2: 0.999, weight_decay: 0.01, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-0.2, 0.2], [-30000, 30000], [-3000, 3000], [0, 60000]]
    note: Squares overflow float16

  - operator: ApplyAdamW
    case_id: 15
    input_shape: [[2, 777, 999], [2, 777, 999], [2, 777, 999], [2, 777, 999]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {lr: 0.01, beta1: 0.9, beta2: 0.999, weight_decay: 0.1, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-0.02, 0.02], [-1, 1], [0, 0], [0, 0]]
    note: Fresh moments

  - operator: ApplyAdamW
    case_id: 16
    input_shape: [[1024, 2048], [1024, 2048], [1024, 2048], [1024, 2048]]
    dtype: [float32, float32, float32, float32]
    attrs: {lr: 0.3, beta1: 0.99, beta2: 0.9999, weight_decay: 0.2, epsilon: 1.0e-05, step: 1, maximize: false}
    value_range: [[-1, 1], [-5, 5], [-0.1, 0.1], [0, 0.01]]
    note: Betas near 1

  - operator: ApplyAdamW
    case_id: 17
    input_shape: [[1061, 1063], [1061, 1063], [1061, 1063], [1061, 1063]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {lr: 0.25, beta1: 0.7, beta2: 0.8, weight_decay: 2.0, epsilon: 0.01, step: 1, maximize: true}
    value_range: [[-4, 4], [0, 2], [-2, 0], [0, 4]]
    note: Gradient against the momentum

  - operator: ApplyAdamW
    case_id: 18
    input_shape: [[1024, 1024], [1024, 1024], [1024, 1024], [1024, 1024]]
    dtype: [float16, float16, float16, float16]
    attrs: {lr: 0.1, beta1: 0.9, beta2: 0.99, weight_decay: 0.0, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-.inf, .inf], [-1, 1], [-1, 1], [0, 1]]
    note: Infinite parameters, no decay

  - operator: ApplyAdamW
    case_id: 19
    input_shape: [[1031, 1033], [1031, 1033], [1031, 1033], [1031, 1033]]
    dtype: [bfloat16, bfloat16, bfloat16, bfloat16]
    attrs: {lr: 0.1, beta1: 0.9, beta2: 0.99, weight_decay: 0.1, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[-0.2, 0.2], [.nan, .nan], [-1, 1], [0, 1]]
    note: NaN gradients

  - operator: ApplyAdamW
    case_id: 20
    input_shape: [[1024, 1024], [1024, 1024], [1024, 1024], [1024, 1024]]
    dtype: [float32, float32, float32, float32]
    attrs: {lr: 0.001, beta1: 0.9, beta2: 0.999, weight_decay: 0.01, epsilon: 1.0e-08, step: 1, maximize: false}
    value_range: [[0, 0], [0, 0], [0, 0], [0, 0]]
    note: All zero
