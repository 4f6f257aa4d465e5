import type { Part } from "../Part.ts"
import { kills as killHost } from "./kills.ts"
import { reload as reloadPlugin } from "./reload.ts"
import { storage as breakStorage } from "./storage.ts"

const KILLS = { short: 10, full: 50 }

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

export const storage: Part = () => reported("storage", breakStorage())

export const reload: Part = () => reported("reload", reloadPlugin())
