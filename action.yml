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
  hub:
    description: >-
      The URL of a PostgreSQL hub, from a secret. With it, each run on the default branch publishes
      the project there.
    default: ""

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
        EXTRA: ${{ inputs.hub != '' && '[hub]' || '' }}
      run: |
        # Without -P, a venv.py or pip.py in the checkout would be run.
        "$PYTHON" -P -m venv "$RUNNER_TEMP/codemem"
        scripts="$RUNNER_TEMP/codemem/bin"
        [ -d "$scripts" ] || scripts="$RUNNER_TEMP/codemem/Scripts"
        "$scripts/python" -P -m pip install --quiet "$GITHUB_ACTION_PATH$EXTRA"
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

    # It comes before the check, so that others also learn of the memories that have gone stale.
    - name: Publish to the hub
      if: >-
        inputs.hub != ''
        && contains(fromJSON('["push", "workflow_dispatch"]'), github.event_name)
        && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CODEMEM: ${{ steps.install.outputs.codemem }}
        CODEMEM_HUB: ${{ inputs.hub }}
      run: '"$CODEMEM" publish'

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
