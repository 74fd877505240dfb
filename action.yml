name: codemem
description: Review a change for the rules that it breaks, the notes that it puts in doubt, and the callers that it leaves behind.
branding:
  icon: anchor
  color: blue

inputs:
  base:
    description: The revision to compare with. Without one there is no review, and every memory is checked.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  fail-on:
    description: missing; doubtful for changes that bear on a memory too; changed for any.
    default: missing
  comment:
    description: >-
      true keeps the review as one comment on the pull request. The job needs the permission
      `pull-requests: write`.
    default: "false"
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

    # It comes before the review, so that others also learn of the memories that have gone stale.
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

    - name: Review the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CODEMEM: ${{ steps.install.outputs.codemem }}
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        if [ -n "$BASE" ]; then set -- review --diff "$BASE"; else set -- check; fi
        page="$RUNNER_TEMP/codemem-page.md"
        "$CODEMEM" "$@" --fail-on "$FAIL_ON" --format markdown > "$page" || true
        cat "$page" >> "$GITHUB_STEP_SUMMARY"
        "$CODEMEM" "$@" --fail-on "$FAIL_ON" --format github

    - name: Comment on the pull request
      if: >-
        !cancelled() && steps.install.outcome == 'success'
        && inputs.comment == 'true' && github.event.pull_request.number
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        GITHUB_TOKEN: ${{ github.token }}
        NUMBER: ${{ github.event.pull_request.number }}
        PROJECT: ${{ inputs.working-directory }}
      run: |
        page="$RUNNER_TEMP/codemem-page.md"
        [ -s "$page" ] || echo "codemem could not review the latest commit. The job's log says why." > "$page"
        "$PYTHON" -I "$GITHUB_ACTION_PATH/action/comment.py" "$page" "$NUMBER" "$PROJECT"
