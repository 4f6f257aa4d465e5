import { makePlugin } from "./hosts/plugin.ts"

// The host does a second's work before it calls a plugin, and other threads can compile meanwhile.
// A failure shows when the plugin is called, which imports this again.
import("./hosts/runtime.ts").catch(() => {})

export default makePlugin()
