import { Schema } from "effect"
import { AlarmView, GoalView, TaskView } from "./domain/views.ts"

// Standard Schemas, so that OpenCode's promise client takes the definition as well as its Effect one.
const portable = Schema.toStandardSchemaV1

/** Served at `POST /api/rpc/steward/<method>`. */
export const StewardRpc = {
  id: "steward",
  methods: {
    /** The session's newest goal that is not queued. */
    getGoal: {
      input: portable(Schema.Struct({ sessionID: Schema.String })),
      output: portable(Schema.NullOr(GoalView)),
    },
    /** Pending alarms, soonest first: a session's, or all of them. */
    listAlarms: {
      input: portable(Schema.Struct({ sessionID: Schema.optionalKey(Schema.String) })),
      output: portable(Schema.Array(AlarmView)),
    },
    /** The project's bot tasks, oldest first. */
    listTasks: { input: portable(Schema.Struct({})), output: portable(Schema.Array(TaskView)) },
    /** Scans now, and returns when the scan is stored. `problem` says what kept it from being whole. */
    scan: {
      input: portable(Schema.Struct({})),
      output: portable(Schema.Struct({ problem: Schema.NullOr(Schema.String) })),
    },
  },
  events: {},
} as const

export type { AlarmView, GoalView, TaskView }
