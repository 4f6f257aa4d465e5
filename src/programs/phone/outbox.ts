import { Clock, Effect } from "effect"
import type { Outgoing } from "../../domain/phone/Phone.ts"
import { Phone } from "../../services/Phone.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { PhoneStore, QuestionStore } from "../../services/store/questions.ts"
import { PHONE_LOOP } from "../loops.ts"

/** Stores what the phone is to be told, if there is one. So no work ever waits for its server. */
export const tellPhone = Effect.fnUntraced(function* (
  what: { readonly code: string } | Pick<Outgoing, "title" | "text">,
) {
  if ((yield* Phone) === undefined) return
  const { host } = yield* Sessions
  const at = yield* Clock.currentTimeMillis
  yield* PhoneStore.use(({ add }) => add({ host, at, code: null, title: "", text: "", ...what }))
  yield* Scheduler.use(({ poke }) => poke(PHONE_LOOP))
})

/** True while there is something to send, or a reply to listen for. */
export const isPhoneInUse = Effect.gen(function* () {
  if ((yield* Phone) === undefined) return false
  const { host } = yield* Sessions
  return (
    (yield* PhoneStore.use(({ oldest }) => oldest(host))) !== undefined ||
    (yield* QuestionStore.use(({ unclosed }) => unclosed(host))).length > 0
  )
})
