# Runs the schedlint on PATH. `schedlint init --pre-commit` saves it as .pre-commit-config.yaml.
repos:
  - repo: local
    hooks:
      - id: schedlint
        name: schedlint
        language: system
        entry: schedlint lint --quiet --in-context
        files: \.(ya?ml|json|tpl|gotmpl|env|properties|tf|tofu|jsonnet|cue)$
        require_serial: true
        verbose: true
