import { Context } from "effect"

/** Each prompt, as `<file>/<section>`, with the values that it takes. */
export interface PromptValues {
  "reviewer/system": never
  "goal/brief": "tag" | "objective"
  "goal/checks": "checks"
  "goal/protect": "protect"
  "goal/start": "objective"
  "goal/start-long": never
  "goal/continue": "usage"
  "goal/stalled": "usage" | "left"
  "goal/resume": "usage"
  "goal/amended": "reply"
  "goal/edit": "usage"
  "goal/files": never
  "goal/reply": "reply"
  "goal/answer": "reply"
  "goal/answered": "text"
  "goal/denied": never
  "goal/nudge": "usage"
  "goal/retry": "usage"
  "goal/verdict": "answer"
  "goal/waited": "usage"
  "gate/complete": "reason"
  "gate/blocked": "reason"
  "gate/active": "reason"
  "gate/refused": "reason" | "detail"
  "gate/rejected": "reason" | "unmet"
  "gate/void": "reason"
  "gate/deferred": "state"
  "gate/stopped": "state"
  "review/complete": "tag"
  "review/blocked": "tag"
  "review/active": "tag"
  "review/stalled": never
  "review/part": "part" | "parts"
  "review/last-part": "parts"
  "review/files": "files" | "left"
  "review/decide": never
  "review/retry": never
  "bot/all": never
  "bot/triage": never
  "bot/base": never
  "bot/title": never
  "bot/intent": never
  "bot/media": never
  "round/triage": "tag" | "material"
  "round/triage-stranger": "tag" | "material"
  "round/base": "tag" | "material"
  "round/title": "tag" | "material"
  "round/intent": "tag" | "material"
  "round/issue": "issue" | "title" | "body"
  "round/statement": "issue" | "statement"
  "round/instructed": "issue"
  "round/guest": "issue"
  "round/whole": "request"
  "round/threads": never
  "round/decide": never
  "round/dialogue": "dialogue"
  "round/more": "input"
  "round/feedback": "input"
  "round/repair": never
  "round/conflict": "base"
  "round/markers": "paths"
  "round/earlier": "request"
  "round/untrusted": "tag" | "material"
  "round/asked": never
  "round/permission": never
  "round/unasked": never
  "round/forbidden": never
  "round/denied": never
  "round/no-viewer": never
  "job/worktree": never
  "job/plan": "material"
  "job/step": "text"
  "job/draft": "path" | "objective"
  "job/no-steps": "problem"
  "job/unmet": "text"
  "job/closing": "objective" | "material"
  "job/conflict": "paths" | "text"
  "job/failing": "objective" | "output"
  "job/setback": "setback"
  "job/asked": "question"
  "job/answered": "answer"
  "job/advice": "words"
  "job/try": "objective" | "verb" | "command"
  "job/tries": "best" | "target" | "tries"
  "job/gain": "value" | "best"
  "job/outside": "path" | "worktree"
  "alarm/wake": "headline" | "body"
  "alarm/generic": never
  "alarm/late": "seconds"
  "alarm/succeeded": "command" | "output"
  "alarm/ran-out": "command" | "output"
  "alarm/nudge": "id"
}

export type PromptName = keyof PromptValues

/** Every word said to a model, beyond tool descriptions and one-line results. */
export class Prompts extends Context.Service<
  Prompts,
  {
    /** Fills in a prompt. The values stay text: nothing in them is expanded. */
    readonly render: <Name extends PromptName>(
      name: Name,
      values: Readonly<Record<PromptValues[Name], string | number>>,
    ) => string
  }
>()("opencode-steward/Prompts") {}
