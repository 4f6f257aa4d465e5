import { Context } from "effect"
import type { Configuration } from "../domain/options.ts"

/** The plugin's options, checked and with defaults filled in. */
export class Settings extends Context.Service<Settings, Configuration>()(
  "opencode-steward/Settings",
) {}
