operator:
  name: LSTM
  category: FusedComposite
  difficulty: L4
  description: A stack of long short-term memory layers, in one or both directions
  schema: "lstm(Tensor x, Tensor[] weight_ih, Tensor[] weight_hh, int inputSize, int hiddenSize, int numLayers, bool bias=True, bool batchFirst=False, float dropout=0.0, bool bidirectional=False, int projSize=0, Tensor[]? bias_ih=None, Tensor[]? bias_hh=None, Tensor[]? weight_hr=None, Tensor? h0=None, Tensor? c0=None) -> (Tensor y, Tensor hn, Tensor cn)"
  precision_thresholds: {float16: 0.05, bfloat16: 0.05, float32: 0.05}
  inputs:
    - name: x
      description: Shape [S, B, I], or [B, S, I] if batchFirst
      dtype: [float16, bfloat16, float32]
    - name: weight_ih
      description: A list of [4H, I] in layer 0 and [4H, R * P] above
      dtype: [float16, bfloat16, float32]
      is_list: true
    - name: weight_hh
      description: A list of [4H, P]
      dtype: [float16, bfloat16, float32]
      is_list: true
    - name: bias_ih
      description: A list of [4H], or None
      dtype: [float16, bfloat16, float32]
      is_list: true
      optional: true
    - name: bias_hh
      description: A list of [4H], or None
      dtype: [float16, bfloat16, float32]
      is_list: true
      optional: true
    - name: weight_hr
      description: A list of [P, H] if projSize is positive, else None
      dtype: [float16, bfloat16, float32]
      is_list: true
      optional: true
    - name: h0
      description: Initial states, shape [L * R, B, P], or None for zeros
      dtype: [float16, bfloat16, float32]
      optional: true
    - name: c0
      description: Initial cells, shape [L * R, B, H], or None for zeros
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
    - name: projSize
      description: P if positive, and then below H; the default, 0, means P = H and no projection
      type: int
      default: 0
  outputs:
    - name: y
      description: Shape [S, B, R * P], or [B, S, R * P] if batchFirst
      dtype: [float16, bfloat16, float32]
    - name: hn
      description: The state in which each direction of each layer ends, shape [L * R, B, P]
      dtype: [float16, bfloat16, float32]
    - name: cn
      description: The cell in which each ends, shape [L * R, B, H]
      dtype: [float16, bfloat16, float32]
