import { Result } from "effect"
import { type Refusal, refusal, refuse } from "../Refusal.ts"
import { grouped } from "../text.ts"
import { MAX_OBJECTIVE_LENGTH } from "./Goal.ts"

/** Room for flags beside the longest objective, whose characters may take two units each. */
export const MAX_COMMAND_LENGTH = 3 * MAX_OBJECTIVE_LENGTH

export const checkObjective = (objective: string): Result.Result<string, Refusal> => {
  if (objective.trim() === "") return refuse("A goal needs an objective.")
  const isTooLong =
    objective.length > MAX_COMMAND_LENGTH || Array.from(objective).length > MAX_OBJECTIVE_LENGTH
  return isTooLong ? Result.fail(tooLong()) : Result.succeed(objective)
}

export const tooLong = (): Refusal =>
  refusal(
    `The objective is over ${grouped(MAX_OBJECTIVE_LENGTH)} characters. Attach the rest as a file.`,
  )
