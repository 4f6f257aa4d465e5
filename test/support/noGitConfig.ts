import { tmpdir } from "node:os"
import { join } from "node:path"

const NOWHERE = join(tmpdir(), "steward-no-such-folder")

/** Keeps the machine's settings, attributes and ignore rules from every git that a test starts. */
export const NO_GIT_CONFIG = {
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ATTR_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: join(NOWHERE, "gitconfig"),
  GIT_CONFIG_COUNT: "0",
  XDG_CONFIG_HOME: NOWHERE,
}
