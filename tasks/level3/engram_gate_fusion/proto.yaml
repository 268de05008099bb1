operator:
  name: EngramGateFusion
  category: VVFusion
  difficulty: L3
  description: Gates a retrieved value by the agreement of keys and hidden states, then adds a short causal convolution of it
  schema: "engram_gate_fusion(Tensor keys, Tensor hidden_states, Tensor value, Tensor norm1_weight, Tensor norm2_weight, Tensor conv_norm_weight, Tensor conv_weight, Tensor? conv_state=None, int hc_mult=4, int hidden_size=1024, int kernel_size=4, int dilation=3, float norm_eps=1e-5) -> (Tensor output, Tensor conv_state_out)"
  inputs:
    - name: keys
      description: Shape [B, L, HC, D]
      dtype: [bfloat16]
    - name: hidden_states
      description: Shape [B, L, HC, D]
      dtype: [bfloat16]
    - name: value
      description: Shared by the HC streams, shape [B, L, D]
      dtype: [bfloat16]
    - name: norm1_weight
      description: For keys, shape [HC, D]
      dtype: [float32]
    - name: norm2_weight
      description: For hidden_states, shape [HC, D]
      dtype: [float32]
    - name: conv_norm_weight
      description: For the gated value, shape [HC, D]
      dtype: [float32]
    - name: conv_weight
      description: Depthwise taps, shape [HC*D, 1, K]
      dtype: [float32]
    - name: conv_state
      description: The P = (K-1)*dilation steps before the first, oldest first, shape [B, HC*D, P]
      dtype: [bfloat16]
      optional: true
  attrs:
    - name: hc_mult
      description: HC, by default 4
      type: int
      default: 4
    - name: hidden_size
      description: D, by default 1024
      type: int
      default: 1024
    - name: kernel_size
      description: K, by default 4
      type: int
      default: 4
    - name: dilation
      description: Steps between taps, by default 3
      type: int
      default: 3
    - name: norm_eps
      description: Added to each mean square, by default 1e-5
      type: float
      default: 1.0e-05
  outputs:
    - name: output
      description: Shape [B, L, HC, D]
      dtype: [bfloat16]
    - name: conv_state_out
      description: The state for the next call, shape [B, HC*D, P]
      dtype: [bfloat16]
