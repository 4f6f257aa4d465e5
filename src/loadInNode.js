// Node refuses TypeScript under node_modules, so there the entries in generated/ load it through this.
import { createJiti } from "jiti"

const jiti = createJiti(import.meta.url)
let last = Promise.resolve()

/** Loads one entry at a time: side by side, each could see a module that the other has half loaded. */
export const load = (source) => {
  const next = () => jiti.import(source)
  last = last.then(next, next)
  return last
}
