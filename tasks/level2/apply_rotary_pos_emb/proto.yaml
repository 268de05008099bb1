operator:
  name: ApplyRotaryPosEmb
  category: FusedComposite
  difficulty: L2
  description: Rotates pairs of query and key features by an angle that depends on their position
  schema: "apply_rotary_pos_emb(Tensor query, Tensor key, Tensor cos, Tensor sin, int layout=0, str rotaryMode=\"half\") -> (Tensor query_out, Tensor key_out)"
  inputs:
    - name: query
      description: Shape [B, S, N, D] in layout 0 or [B, N, S, D] in layout 1, with D even
      dtype: [float16, bfloat16, float32]
    - name: key
      description: The shape and dtype of query
      dtype: [float16, bfloat16, float32]
    - name: cos
      description: Shape [S, D/2] or [B, S, D/2], in the dtype of query
      dtype: [float16, bfloat16, float32]
    - name: sin
      description: The shape and dtype of cos
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: layout
      description: 0 if positions come before heads, 1 if after
      type: int
      default: 0
    - name: rotaryMode
      description: How features pair up, "half" or "interleaved"
      type: str
      default: half
  outputs:
    - name: query_out
      description: The shape and dtype of query
      dtype: [float16, bfloat16, float32]
    - name: key_out
      description: The shape and dtype of key
      dtype: [float16, bfloat16, float32]
  precision_thresholds:
    float32: 0.005
    float16: 0.01
    bfloat16: 0.01
