cases:
  - operator: ForeachNorm
    case_id: 1
    input_shape: [[[1024, 1024]]]
    dtype: [float32]
    attrs: {scalar: 2.0}
    value_range: [[[-3, 3]]]
    note: One small member

  - operator: ForeachNorm
    case_id: 2
    input_shape: [[[1024, 1024], [1024, 1024], [1024, 1024], [1024, 1024]]]
    dtype: [float32]
    attrs: {scalar: 2.0}
    value_range: [[[-0.02, 0.02], [-0.3, 0.3], [0, 1.7], [-11, 11]]]
    note: Gradients of four attention projections

  - operator: ForeachNorm
    case_id: 3
    input_shape: [[[3072, 768], [768, 3072], [2304, 768]]]
    dtype: [float16]
    attrs: {scalar: 2.0}
    value_range: [[[-0.7, 0.7], [-5, 5], [-0.1, 0.03]]]
    note: GPT-2 block

  - operator: ForeachNorm
    case_id: 4
    input_shape: [[[4096, 4096], [1024, 4096]]]
    dtype: [bfloat16]
    attrs: {scalar: 2.0}
    value_range: [[[-0.013, 0.013], [-0.6, 0.6]]]
    note: Llama 3 8B query and key projections

  - operator: ForeachNorm
    case_id: 5
    input_shape: [[[12032, 4096], [256, 4096], [4096, 257]]]
    dtype: [float32]
    attrs: {scalar: 2.0}
    value_range: [[[-1.3, 1.3], [-0.4, 0.4], [0, 2.1]]]
    note: Largest, where a running float32 sum stalls

  - operator: ForeachNorm
    case_id: 6
    input_shape: [[[50257, 768]]]
    dtype: [bfloat16]
    attrs: {scalar: 1.0}
    value_range: [[[-0.09, 0.09]]]
    note: GPT-2 embedding

  - operator: ForeachNorm
    case_id: 7
    input_shape: [[[1048583], [1021, 1031]]]
    dtype: [float16]
    attrs: {scalar: 1.0}
    value_range: [[[-0.03, 0.03], [-0.003, 0.011]]]
    note: Prime extents, sums within float16

  - operator: ForeachNorm
    case_id: 8
    input_shape: [[[512, 512, 3, 3], [2048, 512, 1, 1], [1000, 2048]]]
    dtype: [float32]
    attrs: {scalar: 1.0}
    value_range: [[[-0.4, 0.4], [-2, 7], [-0.9, -0.1]]]
    note: ResNet-50 weights

  - operator: ForeachNorm
    case_id: 9
    input_shape: [[[127, 129, 131], [1025, 1025]]]
    dtype: [float32]
    attrs: {scalar: 3.0}
    value_range: [[[-6, 6], [-0.5, 2]]]
    note: Odd extents, odd power of negative values

  - operator: ForeachNorm
    case_id: 10
    input_shape: [[[2048, 512], [1024, 1024], [512, 2048], [1025, 1027]]]
    dtype: [float16]
    attrs: {scalar: 4.0}
    value_range: [[[-100, 100], [-0.6, 0.6], [0, 310], [-45, 7]]]
    note: Powers overflow float16

  - operator: ForeachNorm
    case_id: 11
    input_shape: [[[3, 7, 13, 61, 67], [1049, 1051], [1048576]]]
    dtype: [float32]
    attrs: {scalar: 5.0}
    value_range: [[[-9, 9], [-0.8, 0.8], [-40, 15]]]
    note: Highest power, mixed ranks

  - operator: ForeachNorm
    case_id: 12
    input_shape: [[[1031, 1033], [2, 777, 999]]]
    dtype: [float32]
    attrs: {scalar: 0.5}
    value_range: [[[-0.002, 0.002], [0, 0.3]]]
    note: Fractional power below 1

  - operator: ForeachNorm
    case_id: 13
    input_shape: [[[2047, 513], [1023, 1027], [1048589]]]
    dtype: [float16]
    attrs: {scalar: 2.5}
    value_range: [[[-17, 29], [-1.4, 1.4], [0, 53]]]
    note: Fractional power

  - operator: ForeachNorm
    case_id: 14
    input_shape: [[[1024, 1024], [1500, 1500]]]
    dtype: [float32]
    attrs: {scalar: -1.0}
    value_range: [[[1.0, 1.0e+9], [-3.0e+11, -1.0]]]
    note: Negative power, led by the few smallest magnitudes

  - operator: ForeachNorm
    case_id: 15
    input_shape: [[[2048, 1024], [1061, 1063], [64, 128, 160], [1048583]]]
    dtype: [bfloat16]
    attrs: {scalar: -1.0}
    value_range: [[[1.0, 1.0e+10], [1.0, 7.0e+11], [-2.0e+9, -1.0], [1.0, 5.0e+12]]]
    note: Negative power, four members

  - operator: ForeachNorm
    case_id: 16
    input_shape: [[[4096, 2048], [333, 3333]]]
    dtype: [bfloat16]
    attrs: {scalar: -1.0}
    value_range: [[[-6.0e+12, -1.0], [1.0, 4.0e+9]]]
    note: Negative power, members of unlike size

  - operator: ForeachNorm
    case_id: 17
    input_shape: [[[4096, 4096], [1999, 2003], [1024, 1024]]]
    dtype: [float32]
    attrs: {scalar: .inf}
    value_range: [[[-37, 5], [-0.2, 1.9], [-700, 700]]]
    note: Largest magnitude, on either side of zero

  - operator: ForeachNorm
    case_id: 18
    input_shape: [[[1024, 2048], [1123, 1129]]]
    dtype: [float16]
    attrs: {scalar: 2.0}
    value_range: [[[-.inf, .inf], [-2.3, 2.3]]]
    note: Infinities in one member only

  - operator: ForeachNorm
    case_id: 19
    input_shape: [[[1024, 1024], [1201, 1213]]]
    dtype: [bfloat16]
    attrs: {scalar: .inf}
    value_range: [[[-9, 4], [.nan, .nan]]]
    note: NaN in one member only

  - operator: ForeachNorm
    case_id: 20
    input_shape: [[[2048, 1024], [1025, 1025]]]
    dtype: [float16]
    attrs: {scalar: 1.5}
    value_range: [[[0, 0], [0, 0]]]
    note: All zero
