# Runs Steward's issue bot. Its settings are in .opencode/automation.json on the default branch.
# The bot tells its own runs from your checks by the name of this workflow and of its job.
name: opencode-steward

on:
  issues:
    types: [opened, reopened, labeled, assigned]
  issue_comment:
    types: [created]
  pull_request_review:
    types: [submitted]
  # A finished check: of these workflows, of another App, or as a commit's status.
  workflow_run:
    workflows: [WORKFLOWS]
    types: [completed]
  check_suite:
    types: [completed]
  status:
  schedule:
    - cron: "23 * * * *"
  workflow_dispatch:

permissions: {}

jobs:
  opencode-steward:
    # Not for a bot's comment, a fork's pull request, a check that has only begun,
    # or a workflow on the default branch.
    if: >-
      (github.event_name != 'issue_comment' || github.event.sender.type != 'Bot')
      && (github.event_name != 'pull_request_review' || github.event.pull_request.head.repo.full_name == github.repository)
      && (github.event_name != 'status' || github.event.state != 'pending')
      && (github.event_name != 'workflow_run' || github.event.workflow_run.head_branch != github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # One at a time. Each run reads all that has happened, so one that was dropped loses nothing.
    concurrency:
      group: opencode-steward
      cancel-in-progress: false
    # With an App, only `contents: read` is needed.
    permissions:
      contents: write
      issues: write
      pull-requests: write
      checks: read
      statuses: read
      actions: read
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      # Add no cache: a fork can read it, and a worker could write to it.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      # Install here whatever else `setup` and `check` need.
      - name: Install OpenCode and Steward
        env:
          STEWARD_URL: ${{ vars.STEWARD_URL }}
        run: |
          : "${STEWARD_URL:?Set the repository variable STEWARD_URL to the git URL of Steward.}"
          npm install --global --allow-scripts=@opencode/cli OPENCODE_PACKAGE "$STEWARD_URL"
          opencode plugin add "$STEWARD_URL"
      - name: Work until everything waits for someone
        env:
          # Pull requests made with this token get no CI by themselves. Those of an App do.
          GITHUB_TOKEN: ${{ github.token }}
          GITHUB_APP_ID: ${{ vars.STEWARD_APP_ID }}
          GITHUB_APP_PRIVATE_KEY: ${{ secrets.STEWARD_APP_PRIVATE_KEY }}
          STEWARD_DATABASE_URL: ${{ secrets.STEWARD_DATABASE_URL }}
          PROVIDER_KEY: ${{ secrets.PROVIDER_KEY }}
        # If your provider reads its key from another variable, change the name here and above.
        # 3 is a blocked task, which has said so on its issue.
        run: |
          : "${PROVIDER_KEY:?Add this secret to the repository. It is the key for the model.}"
          opencode-steward once --minutes 110 || test $? = 3
