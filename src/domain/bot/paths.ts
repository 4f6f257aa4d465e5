export const CONFIG_PATH = ".opencode/automation.json"

/** The name of the workflow that runs the bot, and of its job. */
export const OWN_WORKFLOW = "opencode-steward"
export const WORKFLOW_PATH = `.github/workflows/${OWN_WORKFLOW}.yml`
