operator:
  name: MatmulAllReduce
  category: Communication
  difficulty: L3
  description: Multiplies two matrices on each rank, and sums the products over all ranks
  schema: "matmul_all_reduce(Tensor x1, Tensor x2, str hcom, int world_size, str reduce_op='sum', Tensor? bias=None, bool is_trans_b=False) -> Tensor y"
  inputs:
    - name: x1
      description: "[m, k]"
      dtype: [float32]
    - name: x2
      description: "[k, n], or [n, k] with is_trans_b"
      dtype: [float32]
    - name: bias
      description: "[n]; optional"
      dtype: [float32]
  attrs:
    - {name: mc2_distributed, type: bool, description: Always true}
    - {name: world_size, type: int, description: The number of ranks}
    - {name: is_trans_b, type: bool, description: Whether x2 is transposed}
    - {name: is_bias, type: bool, description: Whether there is a bias}
  outputs:
    - name: y
      description: "[m, n], the same on every rank"
      dtype: [float32]
