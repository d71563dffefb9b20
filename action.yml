name: lastlook
description: Check the work on a branch against its base, and write the verdict and the receipt to the job's summary.
inputs:
  base:
    description: The branch or commit to compare with. Check out with `fetch-depth 0`, so that it is there.
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  task:
    description: What the work was to do, for the critic.
    default: ${{ github.event.pull_request.title }}
  account:
    description: What is said of the work, for the verifier `changes`. If empty, the last commit message.
    default: ${{ github.event.pull_request.body }}
  working-directory:
    description: The folder that holds lastlook.yaml.
    default: .
  allow-unverified:
    description: If true, work that is neither verified nor failed does not fail the job.
    default: "false"
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false # the project's checks keep the project's Python
    - name: Install lastlook
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/lastlook"
        "$RUNNER_TEMP/lastlook/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Check the branch
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        LASTLOOK_BASE: ${{ inputs.base }}
        LASTLOOK_TASK: ${{ inputs.task }}
        LASTLOOK_ACCOUNT: ${{ inputs.account }}
        LASTLOOK_ALLOW_UNVERIFIED: ${{ inputs.allow-unverified }}
      run: |
        code=0
        printf '%s' "$LASTLOOK_ACCOUNT" |
          "$RUNNER_TEMP/lastlook/bin/lastlook" check ${LASTLOOK_ACCOUNT:+-} --markdown \
            --base="$LASTLOOK_BASE" --task="$LASTLOOK_TASK" >> "$GITHUB_STEP_SUMMARY" || code=$?
        if [ "$code" = 3 ] && [ "$LASTLOOK_ALLOW_UNVERIFIED" = true ]; then code=0; fi
        if [ "$code" != 0 ]; then echo "::error::lastlook did not accept the work. The job's summary says why."; fi
        exit "$code"
