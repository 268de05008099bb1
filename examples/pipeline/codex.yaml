# OpenAI's Codex CLI writes the kernels. It gets the prompt on standard input.
tasks: {dir: examples/tasks}
target: cpu
feedback_rounds: 1

generator:
  model: <MODEL>
  command:
    - codex
    - exec
    - --model={{model}}
    - --json
    - --ephemeral
    - --skip-git-repo-check
    # Its own sandbox cannot start inside the pipeline's, which confines it instead.
    - --sandbox=danger-full-access
    - "-"
  api_key_env: CODEX_API_KEY
  pass_env: [HTTPS_PROXY, NO_PROXY]
  timeout: 1800
  # readable: [~/.nvm]  # If it was installed with npm into your home.
