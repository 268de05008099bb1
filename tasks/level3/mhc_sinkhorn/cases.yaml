cases:
  - operator: MhcSinkhorn
    case_id: 1
    input_shape: [[1024, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[-2, 2]]
    note: Four streams and the defaults

  - operator: MhcSinkhorn
    case_id: 2
    input_shape: [[4096, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[-6, 6]]
    note: Prefill, slow to converge

  - operator: MhcSinkhorn
    case_id: 3
    input_shape: [[16384, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[-4, 4]]
    note: Most matrices

  - operator: MhcSinkhorn
    case_id: 4
    input_shape: [[1, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[-5, 5]]
    note: One decoding step

  - operator: MhcSinkhorn
    case_id: 5
    input_shape: [[64, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[-1, 1]]
    note: Batched decoding

  - operator: MhcSinkhorn
    case_id: 6
    input_shape: [[8192, 2, 2]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[-5, 5]]
    note: Smallest matrices

  - operator: MhcSinkhorn
    case_id: 7
    input_shape: [[4096, 8, 8]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[-8, 8]]
    note: Eight streams

  - operator: MhcSinkhorn
    case_id: 8
    input_shape: [[16384, 16, 16]]
    dtype: [float32]
    attrs: {iter_step: 10, eps: 1.0e-06}
    value_range: [[-10, 10]]
    note: Largest

  - operator: MhcSinkhorn
    case_id: 9
    input_shape: [[4099, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 1, eps: 1.0e-06}
    value_range: [[-3, 3]]
    note: One step, so no row division

  - operator: MhcSinkhorn
    case_id: 10
    input_shape: [[2047, 3, 3]]
    dtype: [float32]
    attrs: {iter_step: 2, eps: 1.0e-06}
    value_range: [[-4, 4]]
    note: Two steps

  - operator: MhcSinkhorn
    case_id: 11
    input_shape: [[2048, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 40, eps: 1.0e-06}
    value_range: [[-12, 12]]
    note: Most steps

  - operator: MhcSinkhorn
    case_id: 12
    input_shape: [[1021, 7, 7]]
    dtype: [float32]
    attrs: {iter_step: 5, eps: 1.0e-06}
    value_range: [[-6, 6]]
    note: Prime extents

  - operator: MhcSinkhorn
    case_id: 13
    input_shape: [[509, 13, 13]]
    dtype: [float32]
    attrs: {iter_step: 3, eps: 1.0e-05}
    value_range: [[-5, 5]]
    note: Larger prime matrices

  - operator: MhcSinkhorn
    case_id: 14
    input_shape: [[3001, 5, 5]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 0.01}
    value_range: [[-4, 4]]
    note: Large eps

  - operator: MhcSinkhorn
    case_id: 15
    input_shape: [[1023, 6, 6]]
    dtype: [float32]
    attrs: {iter_step: 7, eps: 1.0e-12}
    value_range: [[-8, 8]]
    note: Tiny eps

  - operator: MhcSinkhorn
    case_id: 16
    input_shape: [[2048, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 0.001}
    value_range: [[-100, 100]]
    note: Nearly one-hot rows, which eps fills in

  - operator: MhcSinkhorn
    case_id: 17
    input_shape: [[1025, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 10, eps: 1.0e-06}
    value_range: [[200, 208]]
    note: Logits whose exp overflows

  - operator: MhcSinkhorn
    case_id: 18
    input_shape: [[1031, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: MhcSinkhorn
    case_id: 19
    input_shape: [[4096, 2, 2]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[.nan, .nan]]
    note: NaN in most matrices

  - operator: MhcSinkhorn
    case_id: 20
    input_shape: [[512, 4, 4]]
    dtype: [float32]
    attrs: {iter_step: 20, eps: 1.0e-06}
    value_range: [[0, 0]]
    note: All zero
