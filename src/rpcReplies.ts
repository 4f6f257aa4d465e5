import { Schema } from "effect"

const portable = Schema.toStandardSchemaV1

/** Between the plugin and its own TUI only: how a busy session's command gets its answer shown. */
export const RepliesRpc = {
  id: "steward-replies",
  methods: {
    /** The reply with this id is on a screen. */
    shown: {
      input: portable(Schema.Struct({ id: Schema.String })),
      output: portable(Schema.Struct({})),
    },
  },
  events: {
    reply: {
      schema: portable(
        Schema.Struct({
          id: Schema.String,
          directory: Schema.String,
          sessionID: Schema.String,
          text: Schema.String,
        }),
      ),
    },
  },
} as const
