# A model makes the example's Softmax faster. The summary shows the gain.
tasks: [Softmax]
target: cpu
start: ../cpu_kernels
feedback_rounds: 4

generator:
  endpoint: <URL>
  model: <MODEL>
  api_key_env: OPENAI_API_KEY
