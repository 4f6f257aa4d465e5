import { Schema } from "effect"
import type { Task } from "./Task.ts"

/** One machine's bot for one repository. */
export const Seat = Schema.Struct({
  machine: Schema.String,
  host: Schema.String,
  directory: Schema.String,
  forgeKey: Schema.String,
})
export type Seat = typeof Seat.Type

export type Holding = Pick<Task, "id" | "revision" | "tenure" | keyof Seat>

export const holds = (seat: Seat, task: Pick<Task, keyof Seat>): boolean =>
  seat.machine === task.machine &&
  seat.host === task.host &&
  seat.directory === task.directory &&
  seat.forgeKey === task.forgeKey
