import { preview } from "../domain/text.ts"
import type { Notice, TaskView } from "../rpc.ts"
import { nameOf } from "./menus.ts"

const MOODS = {
  started: { variant: "info", sound: false },
  complete: { variant: "success", sound: { name: "done" } },
  landed: { variant: "success", sound: false },
  question: { variant: "warning", sound: { name: "question" } },
  blocked: { variant: "error", sound: { name: "error" } },
  other: { variant: "warning", sound: true },
} as const

export const roundStarted = (task: TaskView) => ({
  kind: "task-started",
  title: `The bot started round ${task.round}`,
  message: nameOf(task),
  sessionID: task.sessionID,
})

/** How a notice looks and sounds. */
export const alertFor = (notice: Pick<Notice, "kind" | "title" | "message">) => {
  const found = Object.entries(MOODS).find(([ending]) => notice.kind.endsWith(`-${ending}`))
  const title = preview(notice.title, 100)
  return { ...(found?.[1] ?? MOODS.other), title, message: preview(notice.message, 200) || title }
}
