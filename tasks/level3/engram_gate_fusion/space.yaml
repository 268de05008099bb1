families:
  - let:
      B: int(1, 8)
      L: choice(1, size(2, 64), size(64, 1024), size(64, 1024))
      HC: choice(4, int(2, 8))
      D: choice(256, 512, 768, 1024)
      K: choice(4, 4, 8)
      dilation: choice(1, 3)
      x: [B, L, HC, D]
      norm: [HC, D]
      state: [B, HC * D, (K - 1) * dilation]
      given_state: state if L == 1 else choice(state, null)
    require:
      - prod(x) <= 4M
    input_shape: [x, x, [B, L, D], norm, norm, norm, [HC * D, 1, K], given_state]
    dtype: [bfloat16, bfloat16, bfloat16, float32, float32, float32, float32, bfloat16]
    attrs: {hc_mult: HC, hidden_size: D, kernel_size: K, dilation: dilation, norm_eps: 1.0e-5}
    value_range: [-0.1, 0.1]
