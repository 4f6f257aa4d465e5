import { Result } from "effect"
import { type Refusal, refusal } from "../Refusal.ts"

export type AlarmsCommand =
  | { readonly _tag: "list" }
  | { readonly _tag: "cancel"; readonly id: number }

export const parseAlarmsCommand = (input: string): Result.Result<AlarmsCommand, Refusal> => {
  const text = input.trim().toLowerCase()
  if (text === "" || text === "list") return Result.succeed({ _tag: "list" })
  const id = /^cancel\s+(\d{1,15})$/.exec(text)?.[1]
  return id === undefined
    ? Result.fail(refusal("Usage: /alarms, or /alarms cancel <id> with an alarm's number."))
    : Result.succeed({ _tag: "cancel", id: Number(id) })
}
