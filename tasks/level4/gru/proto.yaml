operator:
  name: GRU
  category: FusedComposite
  difficulty: L4
  description: A stack of gated recurrent layers, in one or both directions
  schema: "gru(Tensor x, Tensor[] weight_ih, Tensor[] weight_hh, int inputSize, int hiddenSize, int numLayers, bool bias=True, bool batchFirst=False, float dropout=0.0, bool bidirectional=False, Tensor[]? bias_ih=None, Tensor[]? bias_hh=None, Tensor? h0=None) -> (Tensor y, Tensor hn)"
  precision_thresholds: {float16: 0.05, bfloat16: 0.05, float32: 0.05}
  inputs:
    - name: x
      description: Shape [S, B, I], or [B, S, I] if batchFirst
      dtype: [float16, bfloat16, float32]
    - name: weight_ih
      description: A list of [3H, I] in layer 0 and [3H, R * H] above
      dtype: [float16, bfloat16, float32]
      is_list: true
    - name: weight_hh
      description: A list of [3H, H]
      dtype: [float16, bfloat16, float32]
      is_list: true
    - name: bias_ih
      description: A list of [3H], or None
      dtype: [float16, bfloat16, float32]
      is_list: true
      optional: true
    - name: bias_hh
      description: A list of [3H], or None
      dtype: [float16, bfloat16, float32]
      is_list: true
      optional: true
    - name: h0
      description: Initial states, shape [L * R, B, H], or None for zeros
      dtype: [float16, bfloat16, float32]
      optional: true
  attrs:
    - name: inputSize
      description: I, the features of x
      type: int
    - name: hiddenSize
      description: H
      type: int
    - name: numLayers
      description: L, by default 1
      type: int
      default: 1
    - name: bias
      description: Whether the biases are added, by default true
      type: bool
      default: true
    - name: batchFirst
      description: Whether x and y have the batch axis first, by default false
      type: bool
      default: false
    - name: dropout
      description: Has no effect; by default 0
      type: float
      default: 0.0
    - name: bidirectional
      description: R is 2 if true, and 1 if false (the default)
      type: bool
      default: false
  outputs:
    - name: y
      description: Shape [S, B, R * H], or [B, S, R * H] if batchFirst
      dtype: [float16, bfloat16, float32]
    - name: hn
      description: The state in which each direction of each layer ends, shape [L * R, B, H]
      dtype: [float16, bfloat16, float32]
