name: tiltyard
description: Verify problems or judge solutions, with annotations and a step summary

inputs:
  args:
    description: What follows "tiltyard". Split at white space; quotes keep words together, and nothing is expanded
    default: verify
  working-directory:
    description: The folder to run in
    default: .

runs:
  using: composite
  steps:
    - name: Build tiltyard
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
        npm run --silent build

    - name: Run tiltyard
      shell: bash
      # Inputs arrive as variables. Written into the script, they would be run as part of it.
      env:
        TILTYARD_ARGS: ${{ inputs.args }}
        TILTYARD_FOLDER: ${{ inputs.working-directory }}
      run: |
        cd -- "$TILTYARD_FOLDER"
        # xargs honours quotes, but unlike eval it expands nothing.
        words=$(xargs printf '%s\n' <<<"$TILTYARD_ARGS")
        args=()
        while IFS= read -r word; do args+=("$word"); done <<<"$words"
        node "$GITHUB_ACTION_PATH/dist/tiltyard.js" "${args[@]}"
