// What a new job is given: a branch, a port, and a way to install its dependencies.
import { INSTALLS } from "../installs.ts"
import { shellCommand } from "../shellWords.ts"
import type { LocalJob } from "./LocalJob.ts"

const MAX_WORDS = 5
const MAX_NAME_LENGTH = 40

export const branchFor = (objective: string, id: string): string => {
  const words = objective
    .slice(0, 1000)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["job"]
  const name = Array.from(words.slice(0, MAX_WORDS).join("-")).slice(0, MAX_NAME_LENGTH).join("")
  return `steward/${name.replace(/-$/, "")}-${id.slice(0, 8)}`
}

/** Below the ports that a system hands out by itself. Each job also has the nine after its own. */
const FIRST_PORT = 20_000
const PORTS_EACH = 10
const SLOTS = 1000

export const portFor = (id: string, others: ReadonlyArray<LocalJob>): number => {
  const first = Number.parseInt(id.slice(0, 8), 16)
  const ports = Array.from(
    { length: SLOTS },
    (_, at) => FIRST_PORT + ((first + at) % SLOTS) * PORTS_EACH,
  )
  return ports.find((port) => others.every((it) => it.port !== port)) ?? FIRST_PORT
}

/** The setup that the nearest lock files imply, as a command for the project's folder. */
export const impliedSetup = (checkout: {
  readonly folder: string
  readonly nearbyFiles: ReadonlyArray<string>
}): { readonly command: string; readonly lockFile: string } | undefined => {
  const names = checkout.folder.split("/").slice(0, -1)
  const nearest = (installs: (typeof INSTALLS)[number]) =>
    Array.from({ length: names.length + 1 }, (_, up) => up)
      .flatMap((up) =>
        installs.map(([file, command]) => ({
          lockFile: [...names.slice(0, names.length - up), file].join("/"),
          command: up === 0 ? command : `(${shellCommand(["cd", "../".repeat(up)])} && ${command})`,
        })),
      )
      .filter(({ lockFile }) => checkout.nearbyFiles.includes(lockFile))
      .slice(0, 1)
  const found = INSTALLS.flatMap(nearest)
  if (found.length === 0) return undefined
  return {
    command: found.map(({ command }) => command).join(" && "),
    lockFile: found.map(({ lockFile }) => lockFile).join(" and "),
  }
}

const CONFIG_NAMES = ["opencode.json", "opencode.jsonc", ".opencode"]
/** In `.opencode`, what the host loads. It keeps its packages and people their plans there too. */
const LOADED =
  /^(?:opencode\.jsonc?|package\.json|(?:agent|command|mode|plugin|skill|tool)s?)(?:\/|$)/

/** Where the host looks for the config of the project in `folder`, from the repository's top. */
export const configPlaces = (folder: string): ReadonlyArray<string> =>
  folder
    .split("/")
    .flatMap((_, at, names) => CONFIG_NAMES.map((name) => [...names.slice(0, at), name].join("/")))

export const isProjectConfig = (folder: string, path: string): boolean =>
  configPlaces(folder).some(
    (place) =>
      path === place || (path.startsWith(`${place}/`) && LOADED.test(path.slice(place.length + 1))),
  )
