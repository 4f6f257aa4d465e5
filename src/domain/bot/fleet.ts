import { Schema } from "effect"
import { SECOND } from "../time.ts"
import { Holder, holds, type Phase, type Task } from "./Task.ts"

/** What a machine says of itself with every heartbeat. */
export const Heartbeat = Schema.Struct({
  ...Holder.fields,
  login: Schema.String,
  paused: Schema.Boolean,
  problem: Schema.NullOr(Schema.String),
  /** Whether its last scan failed outright, for a reason that another machine may not have. */
  cannotScan: Schema.Boolean,
})
export type Heartbeat = typeof Heartbeat.Type

/** One machine's bot for one repository. Durations are by the database's clock. */
export const Machine = Schema.Struct({
  ...Heartbeat.fields,
  /** Its host name. */
  name: Schema.String,
  silentFor: Schema.Finite,
  /** For how long it has reached the database without a break. */
  presentFor: Schema.Finite,
})
export type Machine = typeof Machine.Type

const LONGEST_BEAT = 5 * SECOND
/** Scanning twice does no harm, so the scans move much sooner than a task does. */
const BEATS_A_SCANNER_MAY_MISS = 6

export const beatInterval = (takeover: number): number => Math.min(takeover / 10, LONGEST_BEAT)

const isHeard = ({ silentFor }: Machine, takeover: number): boolean =>
  silentFor < BEATS_A_SCANNER_MAY_MISS * beatInterval(takeover)

/** The one that scans for all: the first to have joined, preferring those that can. */
export const scannerAmong = (
  machines: ReadonlyArray<Machine>,
  takeover: number,
): Machine | undefined => {
  const present = machines.filter((machine) => !machine.paused && isHeard(machine, takeover))
  return present.find((machine) => !machine.cannotScan) ?? present[0]
}

export const machineState = (
  machine: Machine,
  machines: ReadonlyArray<Machine>,
  takeover: number,
): "scanning" | "working" | "paused" | "silent" => {
  if (!isHeard(machine, takeover)) return "silent"
  if (machine.paused) return "paused"
  const scanner = scannerAmong(machines, takeover)
  return scanner !== undefined && holds(scanner, machine) ? "scanning" : "working"
}

/** Silence counts only while the listener was there, which gives everyone the full time after an outage. */
export const isGone = (holder: Machine | undefined, listener: Machine, takeover: number): boolean =>
  Math.min(holder?.silentFor ?? Infinity, listener.presentFor) >= takeover

const NEEDS_A_SLOT: ReadonlySet<Phase> = new Set([
  "triage",
  "base",
  "queued",
  "preparing",
  "resuming",
  "working",
])

export const hasRoom = (held: ReadonlyArray<Task>, concurrency: number): boolean =>
  held.filter(({ phase }) => NEEDS_A_SLOT.has(phase)).length < concurrency
