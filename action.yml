name: codemem
description: Annotate a change with the memories that it makes stale, and list those that bear on it.
branding:
  icon: anchor
  color: blue

inputs:
  base:
    description: The revision to compare with. Without one, every memory is checked.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  fail-on:
    description: missing; doubtful for changes that bear on a memory too; changed for any.
    default: missing
  working-directory:
    description: The project's folder, if it is not the top of the repository.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install codemem
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # Without -P, a venv.py or pip.py in the checkout would be run.
        "$PYTHON" -P -m venv "$RUNNER_TEMP/codemem"
        scripts="$RUNNER_TEMP/codemem/bin"
        [ -d "$scripts" ] || scripts="$RUNNER_TEMP/codemem/Scripts"
        "$scripts/python" -P -m pip install --quiet "$GITHUB_ACTION_PATH"
        echo "codemem=$scripts/codemem" >> "$GITHUB_OUTPUT"

    - name: List the memories that bear on this change
      if: inputs.base != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CODEMEM: ${{ steps.install.outputs.codemem }}
        BASE: ${{ inputs.base }}
      run: |
        memories=$("$CODEMEM" recall --diff "$BASE" --format markdown --limit 30)
        if [ -n "$memories" ]; then
          printf '## Memories that bear on this change\n\n%s\n' "$memories" >> "$GITHUB_STEP_SUMMARY"
        fi

    - name: Check the memories
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CODEMEM: ${{ steps.install.outputs.codemem }}
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        check() { "$CODEMEM" check --format "$1" --fail-on "$FAIL_ON" ${BASE:+--diff "$BASE"}; }
        { printf '\n## Memories in doubt\n\n'; check markdown || true; } >> "$GITHUB_STEP_SUMMARY"
        check github
