name: Winnow
description: Review a pull request with Claude and post the findings. It never checks out or runs the code.
branding:
  icon: filter
  color: green

inputs:
  anthropic-api-key:
    description: The key that pays for the review.
    required: true
  budget:
    description: The most that one run may cost, in US dollars.
    default: "3"
  effort:
    description: quick, standard or deep. Left empty, the repository's setting or the size of the change decides.
    default: ""
  fail-on:
    description: Fail the step while a finding of this severity or worse is open. critical, high, medium, low or nit.
    default: ""
  model:
    description: The Claude model. Left empty, Winnow's default.
    default: ""
  pull-request:
    description: The pull request's number.
    default: ${{ github.event.pull_request.number }}
  github-token:
    description: It must be able to read contents and write to pull requests.
    default: ${{ github.token }}
  winnow-url:
    description: The address of an install whose guidance, memory and suppression are to apply.
    default: ""
  winnow-token:
    description: An API token of that install, with the read scope.
    default: ""

outputs:
  status:
    description: complete, partial, skipped or failed.
    value: ${{ steps.review.outputs.status }}
  findings:
    description: How many findings are open, those of earlier rounds included.
    value: ${{ steps.review.outputs.findings }}
  new-findings:
    description: How many of them this run raised.
    value: ${{ steps.review.outputs.new-findings }}
  blocking:
    description: How many of them are at fail-on or worse.
    value: ${{ steps.review.outputs.blocking }}
  posted:
    description: Whether this run wrote to the pull request, as true or false.
    value: ${{ steps.review.outputs.posted }}
  review-url:
    description: The address of the review that this run posted, if it posted one.
    value: ${{ steps.review.outputs.review-url }}
  cost-usd:
    description: What this run cost.
    value: ${{ steps.review.outputs.cost-usd }}
  sarif-file:
    description: The path of a SARIF file with the open findings.
    value: ${{ steps.review.outputs.sarif-file }}

runs:
  using: composite
  steps:
    # A step of its own, so that npm is not given the secrets.
    - name: Install Winnow's dependencies
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        WINNOW_OMIT_DEV: "1"
      run: node bin/winnow.js --version

    - name: Review the pull request
      id: review
      shell: bash
      working-directory: ${{ github.action_path }}
      # Inputs travel as variables, so that none of them is ever read as shell code.
      env:
        WINNOW_OMIT_DEV: "1"
        ANTHROPIC_API_KEY: ${{ inputs.anthropic-api-key }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
        INSTALL_URL: ${{ inputs.winnow-url }}
        INSTALL_TOKEN: ${{ inputs.winnow-token }}
        PULL_REQUEST: ${{ inputs.pull-request }}
        BUDGET: ${{ inputs.budget }}
        EFFORT: ${{ inputs.effort }}
        FAIL_ON: ${{ inputs.fail-on }}
        MODEL: ${{ inputs.model }}
      run: |
        if [ -z "$PULL_REQUEST" ]; then
          echo "::error::This event has no pull request. Run on pull_request, or set the input pull-request."
          exit 1
        fi
        export WINNOW_URL="${INSTALL_URL:-${WINNOW_URL:-}}" WINNOW_TOKEN="${INSTALL_TOKEN:-${WINNOW_TOKEN:-}}"
        flags=(--pr="$PULL_REQUEST" --post --sarif-file="$RUNNER_TEMP/winnow.sarif")
        if [ -n "$BUDGET" ]; then flags+=(--budget="$BUDGET"); fi
        if [ -n "$EFFORT" ]; then flags+=(--effort="$EFFORT"); fi
        if [ -n "$FAIL_ON" ]; then flags+=(--fail-on="$FAIL_ON"); fi
        if [ -n "$MODEL" ]; then flags+=(--model="$MODEL"); fi

        # The review quotes code and a model, and the runner would obey a command in that text.
        resume=$(node -p "require('node:crypto').randomUUID()")
        echo "::stop-commands::$resume"
        code=0
        node bin/winnow.js review "${flags[@]}" 2>&1 || code=$?
        echo "::$resume::"
        exit "$code"
