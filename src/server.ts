import { makePlugin } from "./hosts/plugin.ts"

export default makePlugin()
