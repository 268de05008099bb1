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
    # The pipeline's sandbox confines it, and refuses the namespaces that its own would create.
    - --sandbox=danger-full-access
    - "-"
  api_key_env: CODEX_API_KEY
  pass_env: [HTTPS_PROXY, NO_PROXY]
  timeout: 1800
  # readable: [~/.nvm]  # If it was installed with npm into your home.
