import type { Part } from "../Part.ts"
import { kills as killHost } from "./kills.ts"
import { longPlan } from "./longPlan.ts"
import { reload as reloadPlugin } from "./reload.ts"
import { storage as breakStorage } from "./storage.ts"

const KILLS = { short: 10, full: 50 }
const PLAN = { short: { steps: 8, kills: 2 }, full: { steps: 100, kills: 25 } }

/** A run on the real host stops at its first broken promise. */
const reported = (replay: string, run: Promise<string[]>): ReturnType<Part> =>
  run.then(
    (held) => {
      for (const line of held) console.log(`  ${line}`)
      return []
    },
    (error: Error) => [`${error.stack}\nRun it again with: npm run chaos -- ${replay}`],
  )

export const kills: Part = ({ seed, short }) =>
  reported(`kills --seed ${seed}`, killHost(seed, short ? KILLS.short : KILLS.full))

export const plan: Part = ({ seed, short }) =>
  reported(`plan --seed ${seed}`, longPlan(seed, short ? PLAN.short : PLAN.full))

export const storage: Part = () => reported("storage", breakStorage())

export const reload: Part = () => reported("reload", reloadPlugin())
