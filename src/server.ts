import { makePlugin } from "./hosts/plugin.ts"

// The host does a second's work before it calls a plugin, and other threads can compile meanwhile.
// OpenCode 1 needs nearly all of this too. A failure shows when the plugin is called.
import("./hosts/opencode2/plugin.ts").catch(() => {})

export default makePlugin()
