import { ONE_SHOT_AGENT, REVIEWER_AGENT, VIEWER_AGENT } from "../domain/session.ts"

export const AGENT_DESCRIPTIONS = {
  [REVIEWER_AGENT]: "Judges a goal's evidence. Steward starts it; do not.",
  [VIEWER_AGENT]: "Looks at attachments. inspect_media starts it; do not.",
  [ONE_SHOT_AGENT]: "Answers the issue bot's questions. Steward starts it; do not.",
} as const
