import { parseModel } from "../domain/model.ts"

/** `provider/model#variant`, as both hosts take it for a new session. */
export const toHostModel = (name: string) => {
  const [model = "", variant] = name.split("#")
  const { providerID, modelID } = parseModel(model)
  return { providerID, id: modelID, variant }
}

/** Gives `oldest` if `version` is older still. */
export const shortfall = (version: string, oldest: string): string | undefined =>
  version.localeCompare(oldest, "en", { numeric: true }) < 0 ? oldest : undefined
