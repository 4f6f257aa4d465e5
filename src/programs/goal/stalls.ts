import { Clock, Effect } from "effect"
import { isRunning } from "../../domain/goal/Goal.ts"
import { stallNotice } from "../../domain/notice.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Database } from "../../services/store/Database.ts"
import { GoalStore } from "../../services/store/goals.ts"

/** The revision at which each goal's session was told. It cannot be stored, since the store is what fails. */
const told = new Map<string, number>()

/** Says why a goal stands still, if the store's trouble is the reason. Its own row cannot. */
export const explainStall = Effect.fnUntraced(
  function* (sessionID: string) {
    const database = yield* Database
    const goalStore = yield* GoalStore
    const problem = yield* database.problem
    if (problem === undefined) return
    const goal = yield* goalStore.current(sessionID)
    if (goal === undefined || !(isRunning(goal) || goal.governsSession)) return
    if (told.get(goal.id) === goal.revision) return
    told.set(goal.id, goal.revision)
    const notice = stallNotice(goal, problem, yield* Clock.currentTimeMillis)
    yield* Notifier.use(({ notify }) => notify(notice))
    yield* Sessions.use(({ showStatus }) => showStatus(sessionID, notice.message))
  },
  (effect) => Effect.ignore(effect),
)
