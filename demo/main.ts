import { Stage } from "../test/support/stage.ts"
import { issueBot } from "./acts/issueBot.ts"
import { plan } from "./acts/plan.ts"
import { sleepingGoal } from "./acts/sleepingGoal.ts"
import { verifiedGoal } from "./acts/verifiedGoal.ts"
import { worktreeGoal } from "./acts/worktreeGoal.ts"
import { heading, narrate } from "./print.ts"

const ACTS = [
  { title: "A plan, one verified step at a time", play: plan },
  { title: "A goal that has to be earned", play: verifiedGoal },
  { title: "A goal in a worktree, landed beside your own work", play: worktreeGoal },
  { title: "A goal that sleeps for free", play: sleepingGoal },
  { title: "From an issue to a pull request", play: issueBot },
]

narrate(
  "The models in this demo are SCRIPTED, so it needs no account and the token counts are made up.",
  "OpenCode, Steward, git and the checks are real, and run in a temporary home.",
  "The transcripts are read back from OpenCode and from the plugin.",
)

await using stage = await new Stage().start()
for (const [index, { title, play }] of ACTS.entries()) {
  heading(`${index + 1}. ${title}`)
  await play(stage)
}
heading("To try it with your own model: npm start")
