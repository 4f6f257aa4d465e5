import { Clock, Effect } from "effect"
import { isRunning } from "../../domain/goal/Goal.ts"
import { stallNotice } from "../../domain/notice.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"

/** The revision at which each goal's session was told. It cannot be stored, since the store is what fails. */
const told = new Map<string, number>()

/** Says why a goal stands still, if the store's trouble is the reason. Its own row cannot. */
export const explainStall = Effect.fnUntraced(
  function* (sessionID: string) {
    const store = yield* Store
    const problem = yield* store.problem
    if (problem === undefined) return
    const goal = yield* store.goals.current(sessionID)
    if (goal === undefined || !(isRunning(goal) || goal.engaged)) return
    if (told.get(goal.id) === goal.revision) return
    told.set(goal.id, goal.revision)
    const notice = stallNotice(goal, problem, yield* Clock.currentTimeMillis)
    yield* Notifier.use(({ notify }) => notify(notice))
    yield* Sessions.use(({ showStatus }) => showStatus(sessionID, notice.message))
  },
  (effect) => Effect.ignore(effect),
)
