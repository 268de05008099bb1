cases:
  - operator: Gcd
    case_id: 1
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[1, 1000], [1, 1000]]
    note: Small and aligned

  - operator: Gcd
    case_id: 2
    input_shape: [[2048, 2048], [2048, 2048]]
    dtype: [int16, int16]
    attrs: {}
    value_range: [[-32768, 32767], [-32768, 32767]]
    note: The whole int16 range

  - operator: Gcd
    case_id: 3
    input_shape: [[2048, 1024], [2048, 1024]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[-2147483647, 2147483647], [-2147483647, 2147483647]]
    note: The whole int32 range

  - operator: Gcd
    case_id: 4
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [int64, int64]
    attrs: {}
    value_range: [[-4611686018427387904, 4611686018427387904], [-4611686018427387904, 4611686018427387904]]
    note: Operands of 62 bits

  - operator: Gcd
    case_id: 5
    input_shape: [[4096, 4096], [4096]]
    dtype: [int16, int16]
    attrs: {}
    value_range: [[-1000, 1000], [-60, 60]]
    note: Largest, one row for all

  - operator: Gcd
    case_id: 6
    input_shape: [[2048, 2048], [2048, 1]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[-100000, 100000], [1, 360]]
    note: One value per row

  - operator: Gcd
    case_id: 7
    input_shape: [[1048583], [1]]
    dtype: [int64, int64]
    attrs: {}
    value_range: [[-1000000000000, 1000000000000], [720720, 720720]]
    note: Prime length, one value with many divisors

  - operator: Gcd
    case_id: 8
    input_shape: [[4, 64, 56, 84], [1, 64, 1, 1]]
    dtype: [int16, int16]
    attrs: {}
    value_range: [[0, 32767], [1, 255]]
    note: One value per channel

  - operator: Gcd
    case_id: 9
    input_shape: [[1021, 1031], [1021, 1031]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[-50000, -1], [1, 50000]]
    note: Prime extents, opposite signs

  - operator: Gcd
    case_id: 10
    input_shape: [[127, 129, 131], [127, 1, 131]]
    dtype: [int16, int16]
    attrs: {}
    value_range: [[-500, 500], [-500, 500]]
    note: Odd extents, middle axis repeated

  - operator: Gcd
    case_id: 11
    input_shape: [[3, 7, 13, 61, 67], [7, 1, 61, 1]]
    dtype: [int64, int64]
    attrs: {}
    value_range: [[-1000000, 1000000], [-1000000, 1000000]]
    note: Rank 5 with rank 4

  - operator: Gcd
    case_id: 12
    input_shape: [[1025, 1025], [1025, 1025]]
    dtype: [int16, int16]
    attrs: {}
    value_range: [[-32768, -32760], [-32768, -32760]]
    note: A result of 32768 wraps

  - operator: Gcd
    case_id: 13
    input_shape: [[2047, 513], [2047, 513]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[-6, 6], [-6, 6]]
    note: Small values, many zeros

  - operator: Gcd
    case_id: 14
    input_shape: [[1023, 1027], [1027]]
    dtype: [int64, int64]
    attrs: {}
    value_range: [[-1000000000000000, 1000000000000000], [0, 0]]
    note: Zero divisor, results beyond 32 bits

  - operator: Gcd
    case_id: 15
    input_shape: [[8, 512, 512], [512, 512]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[-2147483647, 2147483647], [1073741824, 1073741824]]
    note: A power of two

  - operator: Gcd
    case_id: 16
    input_shape: [[2, 777, 999], [2, 777, 999]]
    dtype: [int64, int64]
    attrs: {}
    value_range: [[0, 10000000000], [1, 100]]
    note: Unlike magnitudes

  - operator: Gcd
    case_id: 17
    input_shape: [[1049, 1051], [1049, 1051]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[2147483600, 2147483647], [2147483600, 2147483647]]
    note: Neighbours at the int32 limit

  - operator: Gcd
    case_id: 18
    input_shape: [[349529, 3], [3]]
    dtype: [int16, int16]
    attrs: {}
    value_range: [[-32768, 32767], [1, 30000]]
    note: Short last axis

  - operator: Gcd
    case_id: 19
    input_shape: [[1031, 1033], [1031, 1033]]
    dtype: [int64, int64]
    attrs: {}
    value_range: [[1099511627776, 1099511627796], [-1099511627796, -1099511627776]]
    note: Often equal in magnitude

  - operator: Gcd
    case_id: 20
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[0, 0], [0, 0]]
    note: All zero
