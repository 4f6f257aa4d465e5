import { Schema } from "effect"
import { Finding } from "./domain/Finding.ts"
import { JOB_ACTIONS } from "./domain/localJob/LocalJob.ts"
import { Changes, Notice } from "./domain/notice.ts"
import { PlanView } from "./domain/plan/Plan.ts"
import { Story } from "./domain/report/Story.ts"
import {
  AlarmView,
  type BotView,
  GoalView,
  JobView,
  OnceStep,
  OnceView,
  Overview,
  QuestionView,
  TaskView,
} from "./domain/views.ts"

// Standard Schemas, so that OpenCode's promise client takes the definition as well as its Effect one.
const portable = Schema.toStandardSchemaV1

const Nothing = Schema.Struct({})
const OptionalText = Schema.optionalKey(Schema.String)
/** With `under`, the newest goal is that of any project in this folder. */
const WhichGoal = { goalID: OptionalText, sessionID: OptionalText, under: OptionalText }
const STEERING = ["pause", "resume", "clear"] as const
/** The start of its id. Without one: the job of this worktree, or the only unfinished one. */
const WhichJob = { id: OptionalText }
/** What kept a scan from being whole. */
const Scanned = Schema.Struct({ problem: Schema.NullOr(Schema.String) })

/** Any method may fail as `refused`, with a message for the person who asked. */
const method = <I extends Schema.Decoder<unknown>, O extends Schema.Decoder<unknown>>(
  input: I,
  output: O,
) => ({ input: portable(input), output: portable(output), errors: { refused: portable(Nothing) } })

/** Served at `POST /api/rpc/steward/<method>`. */
export const StewardRpc = {
  id: "steward",
  methods: {
    /** The session's newest goal that is not queued. */
    getGoal: method(Schema.Struct({ sessionID: Schema.String }), Schema.NullOr(GoalView)),
    /** Pending alarms, soonest first: a session's, or all of them. */
    listAlarms: method(Schema.Struct({ sessionID: OptionalText }), Schema.Array(AlarmView)),
    /** The jobs of the project's checkout, oldest first, but for those that ended before `since`. */
    listJobs: method(Schema.Struct({ since: OptionalText }), Schema.Array(JobView)),
    /** The job that the methods below would take. */
    findJob: method(Schema.Struct(WhichJob), JobView),
    /** Gives the job once the action is done or needs a step. `back` takes a `step`. */
    steerJob: method(
      Schema.Struct({
        ...WhichJob,
        action: Schema.Literals([...JOB_ACTIONS, "back"]),
        step: Schema.optionalKey(Schema.Int),
      }),
      Schema.Struct({ ...JobView.fields, message: Schema.String }),
    ),
    /** What the job changed, as git's patch. */
    diffJob: method(Schema.Struct(WhichJob), Schema.Struct({ job: JobView, patch: Schema.String })),
    reportJob: method(
      Schema.Struct(WhichJob),
      Schema.Struct({ job: JobView, markdown: Schema.String }),
    ),
    /** All that waits for a person, in every project, oldest first. */
    listQuestions: method(Nothing, Schema.Array(QuestionView)),
    /** The first answer wins. `message` says what was answered, or why nothing was. */
    answer: method(
      Schema.Struct({ code: Schema.String, text: Schema.String }),
      Schema.Struct({ accepted: Schema.Boolean, message: Schema.String }),
    ),
    /** The project's bot tasks, oldest first. */
    listTasks: method(Nothing, Schema.Array(TaskView)),
    /** What is unfinished or recently finished, in this project or in `all`. */
    overview: method(Schema.Struct({ all: Schema.optionalKey(Schema.Boolean) }), Overview),
    /** The receipt of the goal whose id starts so, else the session's, else the project's newest. */
    report: method(
      Schema.Struct(WhichGoal),
      Schema.Struct({ goal: GoalView, markdown: Schema.String }),
    ),
    /** What `report --html` draws, of a job or else a goal. Its shape may change in any release. */
    story: method(Schema.Struct({ ...WhichGoal, jobID: OptionalText }), Story),
    /** The goal that `report` would take. With `to`, the project's only unfinished one. */
    findGoal: method(
      Schema.Struct({ ...WhichGoal, to: Schema.optionalKey(Schema.Literals(STEERING)) }),
      GoalView,
    ),
    /** What the goal changed, as git's patch. */
    diffGoal: method(
      Schema.Struct(WhichGoal),
      Schema.Struct({ goal: GoalView, patch: Schema.String }),
    ),
    /** Does what `/goal <action>` does, to a goal of this project. */
    steerGoal: method(
      Schema.Struct({ goalID: Schema.String, action: Schema.Literals([...STEERING, "undo"]) }),
      Schema.Struct({ goal: GoalView, message: Schema.String }),
    ),
    /** The steps that a plan would give. A relative path starts at the project's directory. */
    readPlan: method(Schema.Struct({ path: Schema.String }), PlanView),
    /** Scans now, and returns when the scan is stored. */
    scan: method(Nothing, Scanned),
    /** Pauses the bot's scans, or resumes them and scans. */
    steerBot: method(Schema.Struct({ action: Schema.Literals(["pause", "resume"]) }), Scanned),
    /** One step of `opencode-steward once`. `leave` is `end` in a host that is about to exit. */
    stepOnce: method(Schema.Struct({ step: OnceStep }), OnceView),
    /** Retries a blocked task, or stops its round. */
    steerTask: method(
      Schema.Struct({ issue: Schema.Int, action: Schema.Literals(["retry", "stop"]) }),
      TaskView,
    ),
    /** Moves this machine's tasks from SQLite into PostgreSQL. Each is named as `owner/repo#N`. */
    moveQueue: method(
      Nothing,
      Schema.Struct({ moved: Schema.Array(Schema.String), left: Schema.Array(Schema.String) }),
    ),
    /** Removes what ended `keepDays` ago, in all projects and from earlier releases too. */
    prune: method(Nothing, Schema.Struct({ rows: Schema.Int, keepDays: Schema.Finite })),
    /** What `doctor` shows of this project. It makes no model request. */
    diagnose: method(Nothing, Schema.Array(Finding)),
  },
  events: {
    /** Something that a method reports has changed, in any project. */
    changed: { schema: portable(Changes) },
    notice: { schema: portable(Notice) },
  },
} as const

export type { AlarmView, BotView, GoalView, JobView, Notice, Overview, QuestionView, TaskView }
