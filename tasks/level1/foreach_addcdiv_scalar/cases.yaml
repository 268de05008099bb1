cases:
  - operator: ForeachAddcdivScalar
    case_id: 1
    input_shape: [[[1024, 1024]], [[1024, 1024]], [[1024, 1024]]]
    dtype: [float32, float32, float32]
    attrs: {scalar: 1.0}
    value_range: [[[-1, 1]], [[-1, 1]], [[0.5, 2]]]
    note: One small member

  - operator: ForeachAddcdivScalar
    case_id: 2
    input_shape: [[[1024, 1024], [1024, 1024], [1024, 1024], [1024, 1024]], [[1024, 1024], [1024, 1024], [1024, 1024], [1024, 1024]], [[1024, 1024], [1024, 1024], [1024, 1024], [1024, 1024]]]
    dtype: [float16, float16, float16]
    attrs: {scalar: 0.5}
    value_range: [[[-2, 2], [-2, 2], [-2, 2], [-2, 2]], [[-1, 1], [-4, 4], [0, 3], [-8, -1]], [[0.25, 2], [0.25, 2], [0.25, 2], [0.25, 2]]]
    note: Four attention projections

  - operator: ForeachAddcdivScalar
    case_id: 3
    input_shape: [[[3072, 768], [768, 3072], [2304, 768]], [[3072, 768], [768, 3072], [2304, 768]], [[3072, 768], [768, 3072], [2304, 768]]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scalar: -0.001}
    value_range: [[[-0.02, 0.02], [-0.02, 0.02], [-0.02, 0.02]], [[-0.1, 0.1], [-0.1, 0.1], [-0.1, 0.1]], [[0.001, 0.02], [0.001, 0.02], [0.001, 0.02]]]
    note: Adam step on a GPT-2 block

  - operator: ForeachAddcdivScalar
    case_id: 4
    input_shape: [[[4096, 4096], [1024, 4096]], [[4096, 4096], [1024, 4096]], [[4096, 4096], [1024, 4096]]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scalar: -0.01}
    value_range: [[[-0.05, 0.05], [-0.05, 0.05]], [[-1, 1], [-1, 1]], [[0.05, 1], [0.05, 1]]]
    note: Largest, Llama 3 8B query and key projections

  - operator: ForeachAddcdivScalar
    case_id: 5
    input_shape: [[[512, 512, 3, 3], [2048, 512, 1, 1], [1000, 2048]], [[512, 512, 3, 3], [2048, 512, 1, 1], [1000, 2048]], [[512, 512, 3, 3], [2048, 512, 1, 1], [1000, 2048]]]
    dtype: [float32, float32, float32]
    attrs: {scalar: -0.1}
    value_range: [[[-0.3, 0.3], [-0.3, 0.3], [-0.3, 0.3]], [[-1, 1], [-1, 1], [-1, 1]], [[0.1, 1], [0.1, 1], [0.1, 1]]]
    note: ResNet-50 weights

  - operator: ForeachAddcdivScalar
    case_id: 6
    input_shape: [[[1048583]], [[1048583]], [[1048583]]]
    dtype: [float16, float16, float16]
    attrs: {scalar: 2.0}
    value_range: [[[-3, 3]], [[-3, 3]], [[-4, -0.5]]]
    note: Prime length, negative denominators

  - operator: ForeachAddcdivScalar
    case_id: 7
    input_shape: [[[1021, 1031], [1033, 1019]], [[1021, 1031], [1033, 1019]], [[1021, 1031], [1033, 1019]]]
    dtype: [float32, float32, float32]
    attrs: {scalar: -1.0}
    value_range: [[[-1, 1], [-1, 1]], [[-2, 2], [-2, 2]], [[1, 3], [-3, -1]]]
    note: Prime extents, denominators of either sign

  - operator: ForeachAddcdivScalar
    case_id: 8
    input_shape: [[[127, 129, 65]], [[127, 129, 65]], [[127, 129, 65]]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scalar: 3.5}
    value_range: [[[-10, 10]], [[-5, 5]], [[0.5, 4]]]
    note: Odd extents

  - operator: ForeachAddcdivScalar
    case_id: 9
    input_shape: [[[3, 7, 13, 61, 67], [1049, 1051], [1048576]], [[3, 7, 13, 61, 67], [1049, 1051], [1048576]], [[3, 7, 13, 61, 67], [1049, 1051], [1048576]]]
    dtype: [float16, float16, float16]
    attrs: {scalar: -0.75}
    value_range: [[[-1, 1], [-1, 1], [-1, 1]], [[-2, 2], [-2, 2], [-2, 2]], [[0.5, 1.5], [0.5, 1.5], [0.5, 1.5]]]
    note: Mixed ranks

  - operator: ForeachAddcdivScalar
    case_id: 10
    input_shape: [[[1025, 1025]], [[1025, 1025]], [[1025, 1025]]]
    dtype: [float16, float16, float16]
    attrs: {scalar: 0.001}
    value_range: [[[-50, 50]], [[-60000, 60000]], [[0.01, 0.5]]]
    note: Quotients overflow float16, results do not

  - operator: ForeachAddcdivScalar
    case_id: 11
    input_shape: [[[2047, 513]], [[2047, 513]], [[2047, 513]]]
    dtype: [float32, float32, float32]
    attrs: {scalar: 0.25}
    value_range: [[[1000000.0, 10000000.0]], [[0.001, 1000.0]], [[1.0e-06, 0.0001]]]
    note: Beyond the range of float16

  - operator: ForeachAddcdivScalar
    case_id: 12
    input_shape: [[[1024, 1024]], [[1024, 1024]], [[1024, 1024]]]
    dtype: [float32, float32, float32]
    attrs: {scalar: 1.0}
    value_range: [[[1000, 1001]], [[-995, -994]], [[0.999, 1.001]]]
    note: The quotient cancels most of the addend

  - operator: ForeachAddcdivScalar
    case_id: 13
    input_shape: [[[2, 777, 999]], [[2, 777, 999]], [[2, 777, 999]]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scalar: 1000.0}
    value_range: [[[-1, 1]], [[-0.001, 0.001]], [[0.3, 3]]]
    note: Large scalar

  - operator: ForeachAddcdivScalar
    case_id: 14
    input_shape: [[[1023, 1027]], [[1023, 1027]], [[1023, 1027]]]
    dtype: [float16, float16, float16]
    attrs: {scalar: 0.0}
    value_range: [[[-4, 4]], [[-4, 4]], [[1, 2]]]
    note: Zero scalar

  - operator: ForeachAddcdivScalar
    case_id: 15
    input_shape: [[[8, 128, 1024]], [[8, 128, 1024]], [[8, 128, 1024]]]
    dtype: [float32, float32, float32]
    attrs: {scalar: .inf}
    value_range: [[[-1, 1]], [[-1, 1]], [[0.5, 1]]]
    note: Infinite scalar

  - operator: ForeachAddcdivScalar
    case_id: 16
    input_shape: [[[1031, 1033]], [[1031, 1033]], [[1031, 1033]]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scalar: .nan}
    value_range: [[[-1, 1]], [[-1, 1]], [[0.5, 1]]]
    note: NaN scalar

  - operator: ForeachAddcdivScalar
    case_id: 17
    input_shape: [[[2048, 1024]], [[2048, 1024]], [[2048, 1024]]]
    dtype: [float32, float32, float32]
    attrs: {scalar: 0.9}
    value_range: [[[0, 1]], [[0, 1]], [[0.001, 1]]]
    note: Small denominators

  - operator: ForeachAddcdivScalar
    case_id: 18
    input_shape: [[[1024, 1024], [1123, 1129]], [[1024, 1024], [1123, 1129]], [[1024, 1024], [1123, 1129]]]
    dtype: [float16, float16, float16]
    attrs: {scalar: -1.5}
    value_range: [[[-.inf, .inf], [-1, 1]], [[-.inf, .inf], [-.inf, .inf]], [[0.5, 2], [0.5, 2]]]
    note: Infinities, which cancel to NaN in one member

  - operator: ForeachAddcdivScalar
    case_id: 19
    input_shape: [[[1024, 1024], [1061, 1063]], [[1024, 1024], [1061, 1063]], [[1024, 1024], [1061, 1063]]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {scalar: 1.25}
    value_range: [[[-1, 1], [-1, 1]], [[-1, 1], [-1, 1]], [[0.5, 2], [.nan, .nan]]]
    note: NaN in one member only

  - operator: ForeachAddcdivScalar
    case_id: 20
    input_shape: [[[1024, 1024]], [[1024, 1024]], [[1024, 1024]]]
    dtype: [float32, float32, float32]
    attrs: {scalar: 2.0}
    value_range: [[[0, 0]], [[0, 0]], [[1, 2]]]
    note: Zero addends and numerators
